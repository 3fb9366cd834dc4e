package dev.roomyx.host;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.agent.acp.AcpPreset;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.FakeModel.Call;
import dev.roomyx.testing.FakeModel.Hang;
import dev.roomyx.testing.FakeModel.Reply;
import dev.roomyx.testing.FakeModel.Request;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RealAgentsHostIT extends RealHostFixture {
    private volatile boolean holding;

    @BeforeEach
    void scriptTheModel() {
        model.script = this::play;
        programs.environment.put("CODEX_HOME", box.dir.resolve("not-this-one").toString());
    }

    /** A dispatcher that hands a question to a teammate, and passes the report on. */
    private Reply play(Request request) {
        String prompt = request.prompt();
        if (prompt.contains("<task from")) {
            return new Say("the answer is 42");
        }
        if (holding && (prompt.contains("<task-notification") || prompt.contains("queued-"))) {
            return new Hang();
        }
        if (prompt.contains("delegate</channel>")) {
            return new Call(
                    "spawn",
                    new JsonObject()
                            .put("name_prefix", "scout")
                            .put("prompt", "find it")
                            .put("intent", "search"));
        }
        String text = Pattern.compile(">(the answer is 42|ping)<")
                .matcher(prompt)
                .results()
                .map(match -> match.group(1))
                .collect(joining(" "));
        return text.isEmpty() ? new Say("noted") : reply("heard " + text);
    }

    static List<String> dispatchers() {
        return Boolean.getBoolean("acp.all")
                ? List.of("claude-code", "codex", "opencode", "copilot", "gemini", "qwen")
                : List.of("claude-code", "codex", "copilot");
    }

    /** Starts a host whose agent is a built-in provider, or an ACP preset. */
    private Child startHost(String provider) throws Exception {
        JsonObject agent = new JsonObject().put("id", "main").put("provider", "builtin:" + provider);
        if (AcpPreset.find(provider) != null) {
            AgentClis.configureAcp(programs.environment, box, model, provider);
            agent.put("provider", "builtin:acp").put("config", new JsonObject().put("bin", provider));
        }
        box.write("../.roomyx/host/config.json", """
            {"agents": [%s],
             "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main"}]}""".formatted(agent));
        Child host = programs.roomyx("host serve");
        host.awaitOutput("(roomyx host ready)");
        return host;
    }

    private void awaitStatus(String regex) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(box.run("host status").ok()).containsPattern(regex));
    }

    @ParameterizedTest
    @MethodSource("dispatchers")
    void aMessageIsDelegatedReportedOnceAndAnswered(String provider) throws Exception {
        try (Child host = startHost(provider)) {
            assertThat(box.run("host send desk delegate --wait 60").ok()).isEqualTo("heard the answer is 42\n");
            awaitStatus("desk +dispatcher +running +main +0");
            assertThat(model.requests)
                    .filteredOn(request -> request.prompt().contains("<task-notification kind"))
                    .hasSize(1)
                    .allMatch(request -> request.all().contains("host-maintenance"));

            host.process().descendants().forEach(ProcessHandle::destroyForcibly);
            assertThat(box.run("host send desk ping --wait 60").ok()).isEqualTo("heard ping\n");
            assertThat(lastRequest().all()).contains("delegate");

            List<ProcessHandle> children = host.process().descendants().toList();
            Outcome end = host.signal("TERM");
            assertThat(end.ok().lines()).hasSize(1);
            assertThat(end.err()).isEmpty();
            assertThat(children).isNotEmpty().noneMatch(Programs::isRunning);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void afterAKillTheReportAndTheQueuedMessagesArriveInOrderInTheOldConversation(String provider) throws Exception {
        holding = true;
        List<ProcessHandle> orphans;
        try (Child host = startHost(provider)) {
            box.run("host send desk delegate").ok();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> model.requests.stream()
                            .anyMatch(request -> request.prompt().contains("<task-notification kind")));
            box.run("host send desk queued-1").ok();
            box.run("host send desk queued-2").ok();
            orphans = host.process().descendants().toList();
            host.signal("KILL");
        }
        holding = false;
        try (Child host = startHost(provider)) {
            awaitStatus("desk +dispatcher +running +main +0");
            assertThat(lastRequest().all())
                    .containsSubsequence(
                            "delegate</channel>",
                            "The host was restarted",
                            "redelivered=\\\"true\\\">the answer is 42",
                            "queued-1",
                            "queued-2");
            assertThat(orphans).noneMatch(Programs::isRunning);
            host.signal("TERM").ok();
        }
    }
}
