package dev.roomyx.host;

import static dev.roomyx.testing.FakeFeishuMessage.direct;
import static dev.roomyx.testing.FakeFeishuMessage.mention;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeFeishuMessage;
import dev.roomyx.testing.RawHttp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FeishuRoutingTest extends FeishuFixture {
    @Test
    void aTopicsBindingWinsThenTheGroupsAndADirectChatAlwaysGoesToTheDispatcher() {
        String group = team();
        String topic = team();
        bind("desk", "oc_home", "", group);
        bind("desk", "oc_home", "omt_1", topic);
        bind("desk", "oc_with_ou_ann", "", group);
        FakeFeishuMessage inTopic = mention("ou_ann", "oc_home", "in the topic").with("thread_id", "omt_1");
        feishu.push(inTopic);
        feishu.push(mention("ou_ann", "oc_home", "in another").with("thread_id", "omt_2"));
        feishu.push(direct("ou_ann", "in private"));
        assertThat(awaitInputs(topic, 2).get(1)).contains("in the topic");
        assertThat(awaitInputs(group, 2).get(1)).contains("in another");

        call(topic, "channel.reply", "{'chat_id':'oc_home','text':'here'}");
        assertThat(call(topic, "channel.unbind_channel", "{'chat_id':'oc_home','thread_id':'omt_1'}")
                        .isTrue("unbound"))
                .isTrue();
        feishu.push(inTopic);
        assertThat(heard()).singleElement().asString().contains("in private");
        assertThat(inputsOf(group)).hasSize(2);
    }

    @Test
    void aLeaderBindsOnlyFreeConversationsToItsOwnTeamAndDissolvingFreesThem() {
        String first = team();
        String second = team();
        bind(first, "oc_home", "", first);
        assertThatThrownBy(() -> bind(second, "oc_home", "", second)).hasMessageContaining("another team");
        assertThatThrownBy(() -> bind(second, "oc_home", "omt_1", second)).hasMessageContaining("another team");
        assertThatThrownBy(() -> bind(second, "oc_away", "", first)).hasMessageContaining("your own team");
        assertThatThrownBy(() -> call(second, "channel.unbind_channel", "{'chat_id':'oc_home'}"))
                .hasMessageContaining("another team");
        assertThatThrownBy(() -> bind("desk", "oc_home", "", "desk")).hasMessageContaining("no open team");
        assertThat(call(second, "channel.list_bindings", "{}").toString()).doesNotContain(first);
        assertThat(call("desk", "channel.list_bindings", "{}").toString()).contains(first);

        box.run("host dispatcher stop desk").ok();
        feishu.push(mention("ou_ann", "oc_home", "unread by the team"));
        eventually(() -> assertThat(box.run("host status").ok()).containsPattern(first + " +leader +stopped +main +1"));
        box.run("host team dissolve desk " + first).ok();
        box.run("host dispatcher start desk").ok();
        feishu.push(mention("ou_ann", "oc_home", "afterwards"));
        assertThat(String.join("", heard())).containsSubsequence("unread by the team", "afterwards");
        assertThat(call("desk", "channel.list_bindings", "{}").toString()).doesNotContain(first);
    }

    @Test
    void eachToolHasATitleAndSaysWhatItChanges() {
        String listed = RawHttp.send(
                        url(),
                        "POST",
                        "/mcp/channel",
                        RawHttp.request("tools/list", "{}"),
                        "Authorization: Bearer " + token("desk"))
                .body();
        Map<String, List<String>> hints = new HashMap<>();
        for (JsonObject tool : Json.parseObject(listed).object("result").items("tools", JsonObject.class)) {
            if (!tool.text("title").equals(tool.string("name"))
                    && !tool.text("title").isEmpty()) {
                hints.put(
                        tool.string("name"),
                        Stream.of("readOnly", "destructive", "idempotent", "openWorld")
                                .filter(hint -> tool.object("annotations").isTrue(hint + "Hint"))
                                .toList());
            }
        }

        assertThat(hints)
                .as("the hints that are true, for each tool with a title")
                .containsEntry("react", List.of("openWorld"))
                .containsEntry("list_chat_bots", List.of("readOnly", "idempotent"))
                .containsEntry("list_bindings", List.of("readOnly", "idempotent"))
                .containsEntry("get_collaboration_space", List.of("readOnly", "idempotent"))
                .containsEntry("list_collaboration_spaces", List.of("readOnly", "idempotent"))
                .containsEntry("bind_collaboration_space", List.of("destructive", "idempotent", "openWorld"))
                .containsEntry("unbind_collaboration_space", List.of("destructive", "idempotent"))
                .containsEntry("bind_channel", List.of("destructive", "idempotent"))
                .containsEntry("unbind_channel", List.of("destructive", "idempotent"));
    }

    @Test
    void version2OfTheDatabaseOpensWithItsBindingsBotsAndSpooledMessages() throws IOException {
        host.close();
        Files.copy(
                Path.of("src/test/resources/fixtures/v2/host.db"),
                root.directory().resolve("state/host.db"),
                StandardCopyOption.REPLACE_EXISTING);
        feishu.files.put("key_1", () -> new byte[1]);
        restart();
        assertThat(awaitInputs("desk", 1).get(0)).contains("1-spooled");
        assertThat(call("desk", "channel.list_bindings", "{}").toString()).contains("oc_home", "omt_1", "team-");
        assertThat(call("desk", "channel.list_chat_bots", "{'chat_id':'oc_home'}")
                        .toString())
                .contains("Peer", "true");
    }
}
