package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of an agent's runtime, from its start to its end. It tracks the inputs that were submitted, and matches them
 * with the turns that took them. Only the agent's {@link AgentWorker} may call it.
 *
 * <p>A runtime tells of a turn's end in several steps: one event, and one completed future for each input of the turn.
 * The steps come in any order and with any delay. They all carry the same {@link TurnResult} object, which is how they
 * are matched.
 */
final class RuntimeSession implements AutoCloseable {
    /** How many ended turns are remembered, for the steps that come late. */
    private static final int REMEMBERED_TURNS = 16;

    /** A turn that has ended. {@link #collect} returns it again if more of its inputs complete later. */
    static final class EndedTurn {
        private final TurnResult result;
        private final List<StoredInboxMessage> inputs = new ArrayList<>();
        private boolean reported;

        private EndedTurn(TurnResult result) {
            this.result = result;
        }

        TurnResult result() {
            return result;
        }

        /** Returns the turn's inputs that no earlier call has returned. */
        List<StoredInboxMessage> takeInputs() {
            List<StoredInboxMessage> taken = List.copyOf(inputs);
            inputs.clear();
            return taken;
        }

        /** Whether the agent's owner has had this turn's result. */
        boolean isReported() {
            return reported;
        }

        void markReported() {
            reported = true;
        }
    }

    /** What the runtime's threads pass to the worker's. */
    private sealed interface Signal {}

    private record EventSignal(AgentEvent event) implements Signal {}

    private record InputCompleted(StoredInboxMessage input, TurnResult result) implements Signal {}

    private final Queue<Signal> signals;
    private final Runnable wake;
    private final Conversation conversation;
    private final Duration silenceLimit;
    private final Map<Long, StoredInboxMessage> openInputs = new LinkedHashMap<>();
    private final Deque<EndedTurn> recentTurns = new ArrayDeque<>();
    private final Set<EndedTurn> turnsToReturn = new LinkedHashSet<>();
    /** A turn whose event has come, and for which no input has completed yet. */
    private @Nullable EndedTurn turnWithoutInput;

    private long lastSignNanos = System.nanoTime();
    private AgentEvent.@Nullable Died death;

    /** Starts the agent's runtime. {@code wake} is called, on any thread, whenever there is something to collect. */
    RuntimeSession(HostedAgent agent, AgentLauncher launcher, Runnable wake) {
        Queue<Signal> queue = new ConcurrentLinkedQueue<>();
        this.signals = queue;
        this.wake = wake;
        this.silenceLimit = launcher.silenceLimit(agent);
        this.conversation = launcher.launch(agent, event -> {
            queue.add(new EventSignal(event));
            wake.run();
        });
    }

    String conversationId() {
        return conversation.id();
    }

    /** Whether this input was submitted, and its turn has not ended. */
    boolean isOpen(long inputId) {
        return openInputs.containsKey(inputId);
    }

    List<StoredInboxMessage> openInputs() {
        return List.copyOf(openInputs.values());
    }

    /** Sends the runtime an input, with {@code preamble} in front of it. */
    void submit(StoredInboxMessage input, String preamble) {
        if (openInputs.isEmpty()) {
            lastSignNanos = System.nanoTime();
        }
        CompletableFuture<TurnResult> turn = conversation.submit(preamble + input.envelope());
        openInputs.put(input.id(), input);
        CompletableFuture<Void> unused = turn.thenAccept(result -> {
            signals.add(new InputCompleted(input, result));
            wake.run();
        });
    }

    /**
     * Takes in what the runtime has sent since the last call, and returns the turns that have ended, oldest first.
     *
     * <p>While inputs are open, a turn that is known only by its event is held back, so that it can be stored together
     * with its input. If the runtime sends anything else first, or fails, the turn is returned without one.
     *
     * @param otherEvents gets the messages, tool calls and notices
     */
    List<EndedTurn> collect(Consumer<AgentEvent> otherEvents) {
        for (Signal signal = signals.poll(); signal != null; signal = signals.poll()) {
            lastSignNanos = System.nanoTime();
            releaseTurnWithoutInput();
            if (signal instanceof InputCompleted completed) {
                onInputCompleted(completed.input(), completed.result());
            } else if (signal instanceof EventSignal sent) {
                onEvent(sent.event(), otherEvents);
            }
        }
        if (openInputs.isEmpty() || failure() != null) {
            releaseTurnWithoutInput();
        }
        List<EndedTurn> ended = List.copyOf(turnsToReturn);
        turnsToReturn.clear();
        return ended;
    }

    private void onEvent(AgentEvent event, Consumer<AgentEvent> otherEvents) {
        if (event instanceof TurnResult result) {
            if (findTurn(result) == null) {
                turnWithoutInput = rememberTurn(result);
            }
        } else if (event instanceof AgentEvent.Died died) {
            death = died;
        } else {
            otherEvents.accept(event);
        }
    }

    private void onInputCompleted(StoredInboxMessage input, TurnResult result) {
        EndedTurn turn = findTurn(result);
        if (turn == null) {
            if (death != null && result.status() != TurnResult.Status.COMPLETED) {
                // A dead runtime fails its open inputs. That is no turn, so they stay open.
                return;
            }
            turn = rememberTurn(result);
        }
        openInputs.remove(input.id());
        turn.inputs.add(input);
        turnsToReturn.add(turn);
    }

    private void releaseTurnWithoutInput() {
        if (turnWithoutInput != null) {
            turnsToReturn.add(turnWithoutInput);
            turnWithoutInput = null;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two turns may have equal results, and are still two.
    private @Nullable EndedTurn findTurn(TurnResult result) {
        return recentTurns.stream()
                .filter(turn -> turn.result == result)
                .findFirst()
                .orElse(null);
    }

    private EndedTurn rememberTurn(TurnResult result) {
        if (recentTurns.size() == REMEMBERED_TURNS) {
            recentTurns.removeFirst();
        }
        EndedTurn turn = new EndedTurn(result);
        recentTurns.addLast(turn);
        return turn;
    }

    /** Why the runtime can no longer be used, because it died or fell silent; {@code null} while it can. */
    @Nullable
    TurnResult failure() {
        if (death != null) {
            return TurnResult.failed(death.reason(), death.problem());
        }
        if (nanosUntilSilent() <= 0) {
            return TurnResult.failed("its turn was silent for " + silenceLimit.toMillis() + " ms");
        }
        return null;
    }

    /** How long the runtime may still stay silent. There is no limit while no input is open. */
    long nanosUntilSilent() {
        if (openInputs.isEmpty()) {
            return Long.MAX_VALUE;
        }
        long silentNanos = System.nanoTime() - lastSignNanos;
        return TimeUnit.MILLISECONDS.toNanos(silenceLimit.toMillis()) - silentNanos;
    }

    @Override
    public void close() {
        conversation.close();
    }
}
