package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import dev.roomyx.text.Xml;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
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

    /** What the runtime's threads pass to the worker's. */
    private sealed interface Signal {}

    private record EventSignal(AgentEvent event) implements Signal {}

    private record InputCompleted(StoredInboxMessage input, TurnResult result) implements Signal {}

    private final Queue<Signal> signals;
    private final Runnable wake;
    private final Conversation conversation;
    private final TurnProgress progress;
    private final Map<Long, StoredInboxMessage> openInputs = new LinkedHashMap<>();

    /** The inputs that the model still sees, although its service was too busy to answer them. */
    private final Set<Long> keptInputs = new HashSet<>();

    private final Deque<EndedTurn> recentTurns = new ArrayDeque<>();
    private final Set<EndedTurn> turnsToReturn = new LinkedHashSet<>();
    /** A turn whose event has come, and for which no input has completed yet. */
    private @Nullable EndedTurn turnWithoutInput;

    private AgentEvent.@Nullable Died death;

    /** Starts the agent's runtime. {@code wake} is called, on any thread, whenever there is something to collect. */
    RuntimeSession(HostedAgent agent, AgentLauncher launcher, Runnable wake) {
        Queue<Signal> queue = new ConcurrentLinkedQueue<>();
        this.signals = queue;
        this.wake = wake;
        this.progress = new TurnProgress(launcher.silenceLimit(agent));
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

    TurnProgress progress() {
        return progress;
    }

    /** Whether a turn runs, be it for an input or one that the agent began by itself. */
    boolean isBusy() {
        return !openInputs.isEmpty() || progress.isInTool();
    }

    /** Sends the runtime an input, with {@code preamble} in front of it. One that the model still sees is only pointed to. */
    void submit(StoredInboxMessage input, String preamble) {
        if (openInputs.isEmpty()) {
            progress.restartSilence();
        }
        String text = keptInputs.remove(input.id()) ? pointerTo(input) : input.envelope();
        CompletableFuture<TurnResult> turn = conversation.submit(preamble + text);
        openInputs.put(input.id(), input);
        CompletableFuture<Void> unused = turn.thenAccept(result -> {
            signals.add(new InputCompleted(input, result));
            wake.run();
        });
    }

    private static String pointerTo(StoredInboxMessage input) {
        return Xml.element(
                "system", "The model was out of reach for input " + input.id() + " above. Go on with that input now.");
    }

    /** Asks the runtime to end the running turn, and does not wait for that. */
    void interrupt() {
        conversation.interrupt();
    }

    /**
     * Takes in what the runtime has sent since the last call, and returns the turns that have ended, oldest first.
     *
     * <p>While inputs are open, a turn that is known only by its event is held back, so that it can be stored together
     * with its input. If the runtime sends anything else first, or fails, the turn is returned without one.
     *
     * @param otherEvents gets every event but the end of a turn or of the runtime
     */
    List<EndedTurn> collect(Consumer<AgentEvent> otherEvents) {
        for (Signal signal = signals.poll(); signal != null; signal = signals.poll()) {
            progress.restartSilence();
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
            progress.onEvent(event);
            if (event instanceof AgentEvent.PermissionRequest request) {
                CompletableFuture<Void> unused = request.answer().thenRun(wake);
            }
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
        if (conversation.keepsFailedInput()
                && List.of(Problem.RATE_LIMIT, Problem.UNAVAILABLE).contains(result.problem())) {
            keptInputs.add(input.id());
        }
        turn.addInput(input);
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
                .filter(turn -> turn.result() == result)
                .findFirst()
                .orElse(null);
    }

    private EndedTurn rememberTurn(TurnResult result) {
        if (recentTurns.size() == REMEMBERED_TURNS) {
            recentTurns.removeFirst();
        }
        EndedTurn turn = new EndedTurn(result, progress.endTurn());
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
            return TurnResult.failed(
                    "its turn was silent for " + progress.silenceLimit().toMillis() + " ms");
        }
        return null;
    }

    /** How long the runtime may still stay silent. There is no limit while no input is open. */
    long nanosUntilSilent() {
        return openInputs.isEmpty() ? Long.MAX_VALUE : progress.nanosUntilSilent();
    }

    @Override
    public void close() {
        conversation.close();
        progress.withdrawRequests();
    }
}
