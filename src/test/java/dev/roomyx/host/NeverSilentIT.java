package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.FakeModel.Fail;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Outcome;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a message could end in silence, with the real programs. */
class NeverSilentIT extends RealHostFixture {
    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void plainTextBringsOneReminderAndThenANotice(String provider) throws Exception {
        model.script = request -> new Say("my private answer");
        serve(provider);

        assertThat(ask("hello")).contains("sent no reply").doesNotContain("private");
        assertThat(lastRequest().all()).containsOnlyOnce("has had no answer");

        model.script = request -> request.prompt().contains("has had no answer") ? reply("at last") : new Say("plain");
        assertThat(ask("hello again")).isEqualTo("at last\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void aLimitIsToldOnceAndTheModelSeesTheMessageOnceWhenItLifts(String provider) throws Exception {
        model.script = request -> new Fail(429, "Slow down.");
        serve(provider);

        assertThat(ask("ping")).contains("rate or usage limit");
        await().atMost(Duration.ofSeconds(60)).until(() -> model.requests.size() > 3);
        assertThat(box.run("host status").ok()).doesNotContain("Parked");
        model.script = RealHostFixture::answerPings;

        assertThat(box.run("host chat desk").ok()).isEqualTo("pong\n");
        assertThat(lastRequest().all()).containsOnlyOnce("ping</channel>");
    }

    @Test
    void aLimitThatClaudeCodeWaitsOutByItselfIsToldToo() throws Exception {
        programs.environment.remove("CLAUDE_CODE_MAX_RETRIES");
        model.script = request -> new Fail(429, "Slow down.");
        serve("claude-code");

        assertThat(ask("ping")).contains("rate or usage limit");
        model.script = RealHostFixture::answerPings;

        assertThat(box.run("host chat desk").ok()).isEqualTo("pong\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void aWrongKeyIsToldAndTheMessageIsAnsweredOnceItIsMended(String provider) throws Exception {
        programs.environment.remove("CLAUDE_CODE_MAX_RETRIES");
        model.script = request -> new Fail(401);
        serve(provider);

        assertThat(ask("ping")).contains("no valid key or login");
        awaitOutput("host status", "(?s)degraded.*Parked.*no valid key or login");
        assertThat(box.home.resolve(".roomyx/host/logs/host.log")).content().contains("no valid key or login");

        model.script = RealHostFixture::answerPings;
        box.run("host dispatcher start desk").ok();
        assertThat(box.run("host chat desk").ok()).isEqualTo("pong\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void aPastTurnThatIsRefusedForEverCostsOnlyTheConversation(String provider) throws Exception {
        model.script = request -> request.toolResult() == null ? reply("fine") : new Say("unspeakable");
        serve(provider);
        ask("hello");
        awaitIdle();

        model.script =
                request -> request.all().contains("unspeakable") ? new Fail(400, "Odd words.") : answerPings(request);
        Outcome asked = box.run("host send desk ping --wait 60");

        assertThat(asked.ok()).isEqualTo("pong\n");
        assertThat(asked.err()).contains("starts a new conversation", "Odd words.");
        assertThat(model.requests).anyMatch(request -> request.prompt().contains("You were told (chat main): hello"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void anAgentBehindAProxyStillHasItsTools(String provider) throws Exception {
        try (FakeModel notAProxy = new FakeModel(request -> new Fail(502))) {
            for (String name : List.of("HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "ALL_PROXY")) {
                programs.environment.put(name, notAProxy.url());
            }
            serve(provider);

            assertThat(ask("ping")).isEqualTo("pong\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex"})
    void aCommandMayOutlastTheTurnTimeout(String provider) throws Exception {
        serve(provider, new JsonObject().put("turn_timeout_ms", 6_000), new JsonObject().put("approvals", "ask"));
        model.script = request -> {
            if (request.toolResult() == null) {
                return shellBeyondItsRights("sh -c 'echo run >> runs.txt; sleep 9; echo slept'");
            }
            return request.toolResult().contains("slept") ? reply("built") : new Say("done");
        };

        box.run("host send desk build").ok();
        box.run("host approve " + awaitOutput("host approvals", "ap-").split(":")[0])
                .ok();
        awaitOutput("host status", "desk is busy for \\d+s, in (Bash|commandExecution)");

        assertThat(box.run("host chat desk").ok()).endsWith("built\n");
        assertThat(box.read("runs.txt")).isEqualTo("run\n");
    }
}
