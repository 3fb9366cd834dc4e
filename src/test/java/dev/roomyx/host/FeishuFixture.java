package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.host.config.HostRoot;
import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A host whose {@code desk} also has a Feishu channel, which admits {@code ou_ann} and the group {@code oc_home}. */
abstract class FeishuFixture extends HostFixture {
    protected FakeFeishu feishu;

    @Override
    protected void prepareHost() throws IOException {
        feishu = new FakeFeishu();
        addFeishu(root, feishu);
    }

    @AfterEach
    void disconnect() throws InterruptedException {
        feishu.close();
    }

    static void addFeishu(HostRoot root, FakeFeishu feishu) throws IOException {
        Files.writeString(
                root.config(),
                Files.readString(root.config())
                        .replace(
                                "{\"id\": \"desk\",",
                                "{\"id\": \"desk\", \"channels\": [{\"id\": \"chat\", \"provider\": \"builtin:feishu\", \"config\": "
                                        + feishu.config()
                                        + "}, {\"id\": \"local\", \"provider\": \"builtin:local\"}],"));
        Files.copy(Path.of("src/test/resources/fixtures/v1/access.json"), root.prepare("state/desk/access.json"));
    }

    /** Creates a team, and waits until its leader has had its first input. */
    protected String team() {
        String name = call(
                        "desk",
                        "team.create",
                        "{'name_prefix':'team','leader_agent_runtime':'main','intent':'work','prompt':'start'}")
                .string("team_name");
        awaitInputs(name, 1);
        return name;
    }

    protected void bind(String caller, String chat, String thread, String team) {
        call(caller, "channel.bind_channel", "{'chat_id':'%s','thread_id':'%s','team_name':'%s'}", chat, thread, team);
    }

    protected Path accessFile() {
        return root.directory().resolve("state/desk/access.json");
    }

    /** All that has reached {@code desk} so far. A last message, which is left out, shows that nothing more is on its way. */
    protected List<String> heard() {
        FakeFeishuMessage last = FakeFeishuMessage.direct("ou_ann", "the-last-word");
        feishu.push(last);
        eventually(() -> assertThat(inputsOf("desk")).anyMatch(input -> input.contains(last.id)));
        return inputsOf("desk").stream()
                .filter(input -> input.contains("<channel") && !input.contains("the-last-word"))
                .toList();
    }
}
