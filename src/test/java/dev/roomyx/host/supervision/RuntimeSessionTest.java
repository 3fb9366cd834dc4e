package dev.roomyx.host.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The orders in which a runtime may tell of a turn's end. */
class RuntimeSessionTest {
    private final ManualRuntime runtime = new ManualRuntime();
    private final RuntimeSession session = new RuntimeSession(null, runtime, () -> {});
    private final TurnResult answer = new TurnResult(TurnResult.Status.COMPLETED, "done", Usage.NONE);
    private final StoredInboxMessage first = submit(1);

    /** A runtime that does nothing by itself. */
    private static final class ManualRuntime implements AgentLauncher, Conversation {
        final List<CompletableFuture<TurnResult>> inputs = new ArrayList<>();
        Consumer<AgentEvent> listener;

        @Override
        public Conversation launch(HostedAgent agent, Consumer<AgentEvent> events) {
            listener = events;
            return this;
        }

        @Override
        public Duration silenceLimit(HostedAgent agent) {
            return Duration.ofHours(1);
        }

        @Override
        public String id() {
            return "id";
        }

        @Override
        public CompletableFuture<TurnResult> submit(String text) {
            CompletableFuture<TurnResult> input = new CompletableFuture<>();
            inputs.add(input);
            return input;
        }

        @Override
        public void interrupt() {}

        @Override
        public void close() {}
    }

    private StoredInboxMessage submit(long id) {
        StoredInboxMessage input = new StoredInboxMessage(id, "task", "{}", "work", true, 0, 0, null);
        session.submit(input, "");
        return input;
    }

    private List<EndedTurn> collect() {
        return session.collect(event -> {});
    }

    private EndedTurn collectOne() {
        List<EndedTurn> turns = collect();
        assertThat(turns).hasSize(1);
        return turns.get(0);
    }

    @Test
    void anEventWaitsForItsInput() {
        runtime.listener.accept(answer);
        assertThat(collect()).isEmpty();

        runtime.inputs.get(0).complete(answer);
        assertThat(collectOne().takeInputs()).containsExactly(first);
    }

    @Test
    void anEventAfterItsInputIsNoSecondTurn() {
        runtime.inputs.get(0).complete(answer);
        assertThat(collectOne().takeInputs()).containsExactly(first);

        runtime.listener.accept(answer);
        assertThat(collect()).isEmpty();
    }

    @Test
    void aLateInputJoinsTheTurnThatWasReported() {
        StoredInboxMessage second = submit(2);
        runtime.listener.accept(answer);
        runtime.inputs.get(0).complete(answer);
        EndedTurn turn = collectOne();
        assertThat(turn.takeInputs()).containsExactly(first);
        turn.markReported();

        runtime.inputs.get(1).complete(answer);
        EndedTurn again = collectOne();
        assertThat(again.takeInputs()).containsExactly(second);
        assertThat(again.isReported()).isTrue();
    }

    @Test
    void aTurnOfTheAgentsOwnEndsOnceTheRuntimeMovesOn() {
        runtime.listener.accept(answer);
        runtime.listener.accept(new AgentEvent.Text("now for the input"));

        assertThat(collectOne().takeInputs()).isEmpty();
        assertThat(session.openInputs()).containsExactly(first);
    }

    @Test
    void inputsThatADeathFailsStayOpen() {
        runtime.listener.accept(new AgentEvent.Died("it crashed"));
        runtime.inputs.get(0).complete(TurnResult.failed("it crashed"));

        assertThat(collect()).isEmpty();
        assertThat(session.openInputs()).containsExactly(first);
        assertThat(session.failure().text()).isEqualTo("it crashed");
    }
}
