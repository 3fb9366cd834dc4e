package dev.roomyx.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import dev.roomyx.testing.FakeFeishuSocket;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged host, with the real Claude Code, from onboarding to a reply in a group. */
@Tag("interop")
class FeishuHostIT {
    @Test
    void aFullRunSurvivesAKillAndShowsNoSecretAnywhere(@TempDir Path folder) throws Exception {
        Sandbox box = new Sandbox(folder);
        Programs programs = new Programs(box);
        Path root = box.home.resolve(".roomyx/host");
        List<String> seen = new ArrayList<>();
        List<String> secrets = new ArrayList<>(
                List.of(FakeFeishu.SECRET, FakeFeishu.TOKEN_PREFIX, FakeFeishuSocket.TICKET, AgentClis.KEY));
        try (FakeFeishu feishu = new FakeFeishu();
                FakeModel model = new FakeModel(request -> request.prompt().contains("what time")
                        ? new FakeModel.Call(
                                "reply",
                                new JsonObject().put("chat_id", "oc_team").put("text", "Noon."))
                        : new FakeModel.Say("done"))) {
            AgentClis.configure(programs.environment, box, model);
            seen.add(programs.roomyx(
                            "host onboard --agent main=claude-code --channel chat=feishu --channel-config-json",
                            "chat=" + feishu.config())
                    .finish()
                    .ok());
            CompletableFuture<byte[]> file = new CompletableFuture<>();
            feishu.files.put("key_1", file::join);
            try (Child host = programs.roomyx("host serve")) {
                feishu.push(FakeFeishuMessage.mention("ou_ann", "oc_team", "hello"));
                feishu.click(FakeFeishu.OWNER, feishu.awaitSent(1).get(0));
                feishu.push(FakeFeishuMessage.direct("ou_ann", "")
                        .holding("file", "{'file_key':'key_1','file_name':'slow'}"));
                feishu.push(FakeFeishuMessage.mention("ou_ann", "oc_team", "what time is it?"));
                seen.add(host.signal("KILL").toString());
            }
            file.complete(new byte[1]);
            feishu.expireToken();
            try (Child host = programs.roomyx("host serve")) {
                // The file gets no reply, of which the host tells its sender.
                assertThat(feishu.awaitSent(3).stream().skip(1).map(FakeFeishu.Sent::markdown))
                        .satisfiesExactlyInAnyOrder(
                                reply -> assertThat(reply).isEqualTo("Noon."),
                                notice -> assertThat(notice).contains("sent no reply"));
                feishu.faults.add(FakeFeishu.Fault.REFUSAL);
                feishu.socket.client().close(1000);
                await().atMost(Duration.ofSeconds(30)).until(() -> feishu.socket.connections.get() == 3);
                feishu.push(FakeFeishuMessage.mention("ou_ann", "oc_team", "what time now?"));
                await().atMost(Duration.ofSeconds(60))
                        .until(() -> model.requests.stream()
                                .anyMatch(request -> request.all().contains("230002")));
                seen.addAll(operatorOutput(programs));
                secrets.add(Json.parseObject(Files.readString(root.resolve("run/host.json")))
                        .string("token"));
                secrets.addAll(agentTokens(host));
                seen.add(host.signal("TERM").toString());
            }
            model.requests.forEach(request -> seen.add(request.all()));
        }
        seen.addAll(contentsBesideTheConfig(root));
        assertThat(secrets).hasSize(6);
        assertThat(String.join("\n", seen)).contains("channel chat: connected").doesNotContain(secrets);
    }

    private static List<String> agentTokens(Child host) {
        return host.process()
                .children()
                .flatMap(agent -> Stream.of(agent.info().arguments().orElseThrow()))
                .filter(argument -> argument.endsWith("mcp.json"))
                .map(file -> Utf8.read(Path.of(file), 1).replaceFirst(".*Bearer ([\\w-]+).*", "$1"))
                .toList();
    }

    private static List<String> contentsBesideTheConfig(Path root) throws IOException {
        List<String> contents = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> Files.isRegularFile(path) && !path.endsWith("config.json"))
                    .toList()) {
                contents.add(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return contents;
    }

    private static List<String> operatorOutput(Programs programs) throws Exception {
        List<String> seen = new ArrayList<>();
        for (String command : List.of(
                "status",
                "status --json",
                "doctor",
                "config show",
                "access list desk",
                "service install --print",
                "uninstall")) {
            Outcome outcome = programs.roomyx("host " + command).finish();
            seen.add(outcome.ok() + outcome.err());
        }
        return seen;
    }
}
