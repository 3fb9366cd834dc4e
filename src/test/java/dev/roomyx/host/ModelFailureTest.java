package dev.roomyx.host;

import static dev.roomyx.host.ScriptedProvider.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.Usage;
import dev.roomyx.platform.process.Sleeper;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the host does when an agent's model fails its turns, or takes long. */
class ModelFailureTest extends HostFixture {
    private static TurnResult limited(Duration retryAfter) {
        return new TurnResult(
                TurnResult.Status.FAILED, "Usage limit reached.", Usage.NONE, retryAfter, Problem.RATE_LIMIT);
    }

    private void retryUntilTried(String agent, int times) {
        while (inputsOf(agent).size() < times) {
            int tried = inputsOf(agent).size();
            awaitStatus(agent + " is waiting", "Usage limit reached.");
            box.run("host inputs retry " + box.run("host inputs").ok().replaceFirst("(?s).*?\n(\\d+) .*", "$1"))
                    .ok();
            eventually(() -> assertThat(inputsOf(agent).size()).isGreaterThan(tried));
        }
    }

    @Test
    void aLimitIsToldOnceParksNothingAndIsTriedAgainByItself() {
        answer((life, input) -> limited(Duration.ofHours(5)));
        assertThat(box.run("host send desk hello --wait 30").ok())
                .contains("rate or usage limit", "Usage limit reached.");
        box.run("host send desk again").ok();
        retryUntilTried("desk", 9);
        assertThat(box.run("host status").ok()).doesNotContain("Parked");

        AtomicInteger attempts = new AtomicInteger();
        answer((life, input) -> attempts.incrementAndGet() == 1 ? limited(Duration.ofMillis(1)) : done("ok"));
        box.run("host dispatcher start desk").ok();

        awaitIdle();
        assertThat(box.run("host chat desk").ok()).isEmpty();
        assertThat(livesOf("desk")).hasSize(1);
    }

    @Test
    void theAgentIsToldOfAMessageThatWasStoppedWhileItWaited() {
        answer((life, input) -> input.contains("unwanted") ? limited(Duration.ofHours(1)) : done("ok"));
        box.run("host send desk unwanted --wait 30").ok();

        box.run("host interrupt desk").ok();
        box.run("host send desk next").ok();

        assertThat(awaitInputs("desk", 2).get(1))
                .startsWith("<system>A person has cancelled input 1.")
                .endsWith(">next</channel>");
    }

    @Test
    void aTeammateWaitsALimitOutAndItsOwnersChatIsTold() {
        box.run("host send desk hello").ok();
        awaitIdle();
        answer((life, input) -> limited(Duration.ofHours(1)));
        String mate = spawn("desk", "work");
        assertThat(awaitReply()).contains(mate + " has hit a rate or usage limit");

        answer((life, input) -> done("finished"));
        retryUntilTried(mate, 2);

        assertThat(awaitInputs("desk", 2).get(1)).contains("status=\"completed\"", "finished");
    }

    @Test
    void retriesInsideTheProgramAreToldOnceAndShown() {
        box.run("host send desk hold").ok();
        awaitInputs("desk", 1);

        for (int retry = 0; retry < 4; retry++) {
            live("desk").listener.accept(new AgentEvent.Retrying(limited(Duration.ofSeconds(1))));
        }

        awaitStatus("desk is waiting", "retries a failed request");
        live("desk").end(done("ok"));
        assertThat(box.run("host chat desk").ok().lines())
                .singleElement()
                .asString()
                .contains("rate or usage limit");
    }

    @Test
    void aWrongKeyIsToldAtOnceInTheChatTheStatusAndTheLog() {
        answer((life, input) -> TurnResult.failed("No valid key.", Problem.SETUP));

        for (String text : List.of("hello", "anyone")) {
            assertThat(box.run("host send desk --wait 30", text).ok())
                    .contains("could not handle your message", "No valid key.");
        }

        assertThat(inputsOf("desk")).hasSize(2);
        eventually(() ->
                assertThat(box.run("host status").ok()).containsPattern("desk +dispatcher +degraded .*No valid key"));
        assertThat(root.directory().resolve("logs/host.log")).content().contains("desk is degraded: No valid key.");
        answer((life, input) -> done("ok"));
        box.run("host reload").ok();
        awaitInputs("desk", 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNSPECIFIED", "REFUSAL", "CONTEXT_OVERFLOW"})
    void aConversationThatIsAlwaysRefusedIsReplacedWithARecap(Problem problem) {
        box.run("host send desk", "my name is <Ann>").ok();
        awaitIdle();
        String refused = live("desk").id();
        answer((life, input) -> life.id().equals(refused) ? TurnResult.failed("Some odd words.", problem) : done("ok"));

        box.run("host send desk next").ok();

        assertThat(awaitReply()).contains("starts a new conversation", "Some odd words.");
        awaitIdle();
        assertThat(live("desk").briefing.resumeId()).isNull();
        assertThat(live("desk").inputs)
                .singleElement()
                .asString()
                .containsSubsequence("<system>", "recap", "my name is &lt;Ann&gt;", "</system>", ">next</channel>")
                .containsOnlyOnce("next");
    }

    @Test
    void aRecapThatIsRefusedTooIsLeftOut() {
        box.run("host send desk poison").ok();
        awaitIdle();
        String poisoned = live("desk").id();
        answer((life, input) ->
                life.id().equals(poisoned) || input.contains("poison") ? TurnResult.failed("400") : done("ok"));

        box.run("host send desk innocent").ok();

        awaitIdle();
        assertThat(box.run("host status").ok()).doesNotContain("Parked");
        assertThat(live("desk").inputs)
                .singleElement()
                .asString()
                .contains("innocent")
                .doesNotContain("recap");
    }

    @Test
    void anInputThatIsItselfRefusedIsParkedAndTakesNoOtherWithIt() {
        box.run("host send desk earlier").ok();
        awaitIdle();
        box.run("host dispatcher stop desk").ok();
        box.run("host send desk poison").ok();
        box.run("host send desk innocent").ok();
        answer((life, input) -> life.inputs.toString().contains("poison") ? TurnResult.failed("400") : done("ok"));

        box.run("host dispatcher start desk").ok();

        awaitIdle();
        assertThat(box.run("host inputs").ok())
                .containsPattern("parked .*poison")
                .doesNotContain("innocent");
        assertThat(live("desk").inputs).singleElement().asString().contains("recap", "earlier", "innocent");
        assertThat(box.run("host chat desk").ok())
                .containsOnlyOnce("new conversation")
                .containsOnlyOnce("could not handle");
    }

    @Test
    void anOutageCostsNoConversation() {
        answer((life, input) -> TurnResult.failed("HTTP 503", Problem.UNAVAILABLE));

        assertThat(box.run("host send desk hello --wait 30").ok())
                .contains("could not handle", "inputs retry 1", "HTTP 503");

        assertThat(livesOf("desk")).singleElement().matches(life -> life.inputs.size() == 3);
        box.run("host reload").ok();
        assertThat(box.run("host inputs").ok()).containsPattern("parked +3 ");
    }

    @Test
    void aRunningToolIsNotSilenceButWhatFollowsItIs() {
        answer((life, input) -> {
            if (livesOf(life.name()).size() == 1 && !life.name().equals("desk")) {
                life.listener.accept(new AgentEvent.ToolUse("Bash", "make", "call-1"));
            }
            return null;
        });
        String hasty = "{'name_prefix':'m','prompt':'p','intent':'i','agent_runtime':'hasty'}";
        String mate = call("desk", "teammate.spawn", hasty).string("name");
        awaitStatus(mate + " is busy for 0s, in Bash");

        Sleeper.millis(1_000);
        assertThat(livesOf(mate)).singleElement().matches(life -> !life.closed);
        live(mate).listener.accept(new AgentEvent.ToolEnd("call-1"));

        eventually(() -> assertThat(livesOf(mate)).hasSizeGreaterThan(1));
    }
}
