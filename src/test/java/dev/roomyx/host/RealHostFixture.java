package dev.roomyx.host;

import static org.awaitility.Awaitility.await;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.FakeModel.Call;
import dev.roomyx.testing.FakeModel.Reply;
import dev.roomyx.testing.FakeModel.Request;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A host as a process, whose dispatcher {@code desk} is the real Claude Code or Codex, under the safe settings, on a scripted model. */
@Tag("interop")
abstract class RealHostFixture {
    protected Sandbox box;
    protected Programs programs;
    protected FakeModel model;
    protected Child host;
    private String provider;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        model = new FakeModel(RealHostFixture::answerPings);
        AgentClis.configure(programs.environment, box, model);
    }

    @AfterEach
    void tearDown() throws Exception {
        if (host != null) {
            host.close();
        }
        model.close();
    }

    protected static Reply answerPings(Request request) {
        return request.prompt().contains("ping") ? reply("pong") : new Say("noted");
    }

    protected static Call reply(String text) {
        return new Call("reply", new JsonObject().put("chat_id", "main").put("text", text));
    }

    /** A command that the agent runs with the rights that it has. */
    protected Call shell(String command) {
        return provider.equals("codex")
                ? new Call("exec_command", new JsonObject().put("cmd", command).put("yield_time_ms", 30_000))
                : new Call("Bash", new JsonObject().put("command", command));
    }

    /** A command for which the agent needs permission. */
    protected Call shellBeyondItsRights(String command) {
        Call call = shell(command);
        if (provider.equals("codex")) {
            call.arguments().put("sandbox_permissions", "require_escalated").put("justification", "It is needed.");
        }
        return call;
    }

    protected void serve(String providerName) throws Exception {
        serve(providerName, new JsonObject(), new JsonObject());
    }

    protected void serve(String providerName, JsonObject agentConfig, JsonObject dispatcher) throws Exception {
        provider = providerName;
        if (provider.equals("claude-code")) {
            agentConfig.put("permission_mode", "acceptEdits");
        }
        JsonObject agent = new JsonObject()
                .put("id", "main")
                .put("provider", "builtin:" + provider)
                .put("config", agentConfig);
        dispatcher.put("id", "desk").put("cwd", "~/project").put("agentRuntime", "main");
        box.write(
                "../.roomyx/host/config.json",
                new JsonObject()
                        .put("agents", List.of(agent))
                        .put("dispatchers", List.of(dispatcher))
                        .toString());
        start();
    }

    protected void start() throws Exception {
        host = programs.roomyx("host serve");
        host.awaitOutput("(roomyx host ready)");
    }

    protected String ask(String text) {
        return box.run("host send desk --wait 60", text).ok();
    }

    /** Runs a command until its output has a match, and returns that output. */
    protected String awaitOutput(String command, String regex) {
        return await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> box.run(command).ok(),
                        output -> Pattern.compile(regex).matcher(output).find());
    }

    protected void awaitIdle() {
        awaitOutput("host inputs", "No input");
    }

    protected Request lastRequest() {
        return model.requests.get(model.requests.size() - 1);
    }
}
