package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import dev.roomyx.process.Sleeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One life of an agent's runtime: the inputs that it has been given, and the turns that it has ended. One thread uses it. */
final class RuntimeSession implements AutoCloseable {
    /** A turn that has ended, with the inputs that it took. */
    record Ended(TurnResult result, List<StoredInboxMessage> inputs, boolean seenBefore) {}

    private record Open(StoredInboxMessage input, CompletableFuture<TurnResult> turn) {}

    private static final long SETTLE_MILLIS = 3;

    private final Queue<AgentEvent> events = new ConcurrentLinkedQueue<>();
    private final Map<Long, Open> open = new LinkedHashMap<>();
    private final Runnable wake;
    private final Conversation conversation;
    private final Duration silenceLimit;
    private List<TurnResult> lastEnded = List.of();
    private long lastSign = System.nanoTime();
    private @Nullable String death;

    RuntimeSession(HostedAgent agent, AgentLauncher launcher, Runnable wake) {
        this.wake = wake;
        this.silenceLimit = launcher.silenceLimit(agent);
        this.conversation = launcher.launch(agent, event -> {
            events.add(event);
            wake.run();
        });
    }

    String conversationId() {
        return conversation.id();
    }

    boolean has(long input) {
        return open.containsKey(input);
    }

    boolean isIdle() {
        return open.isEmpty();
    }

    List<StoredInboxMessage> openInputs() {
        return open.values().stream().map(Open::input).toList();
    }

    void submit(StoredInboxMessage input, String preamble) {
        lastSign = isIdle() ? System.nanoTime() : lastSign;
        CompletableFuture<TurnResult> turn = conversation.submit(preamble + input.envelope());
        open.put(input.id(), new Open(input, turn));
        CompletableFuture<Void> unused = turn.thenRun(wake);
    }

    /** Gives {@code others} the events that are no turn's end, and returns the turns that ended while the runtime lived. */
    List<Ended> collect(Consumer<AgentEvent> others) {
        if (open.values().stream().anyMatch(input -> input.turn().isDone())
                || events.stream().anyMatch(TurnResult.class::isInstance)) {
            // A turn's end reaches the listener and each of its inputs one after the other. This lets them all arrive.
            Sleeper.millis(SETTLE_MILLIS);
        }
        List<Open> done =
                open.values().stream().filter(input -> input.turn().isDone()).toList();
        List<TurnResult> results = new ArrayList<>();
        for (AgentEvent event = events.poll(); event != null; event = events.poll()) {
            lastSign = System.nanoTime();
            if (event instanceof TurnResult result) {
                results.add(result);
            } else if (event instanceof AgentEvent.Died died) {
                death = died.reason();
            } else {
                others.accept(event);
            }
        }
        // A dead runtime fails its open inputs, and those are no turns.
        done.stream()
                .map(input -> input.turn().join())
                .filter(result -> death == null || result.status() == TurnResult.Status.COMPLETED)
                .forEach(result -> results.addAll(contains(results, result) ? List.of() : List.of(result)));
        List<Ended> ended = results.stream().map(this::end).toList();
        lastEnded = results.isEmpty() ? lastEnded : results;
        return ended;
    }

    private Ended end(TurnResult result) {
        List<StoredInboxMessage> inputs = open.values().stream()
                .filter(input ->
                        input.turn().isDone() && contains(List.of(input.turn().join()), result))
                .map(Open::input)
                .toList();
        inputs.forEach(input -> open.remove(input.id()));
        return new Ended(result, inputs, contains(lastEnded, result));
    }

    @SuppressWarnings("ReferenceEquality") // Two turns may say the same, and are still two.
    private static boolean contains(List<TurnResult> results, TurnResult wanted) {
        return results.stream().anyMatch(result -> result == wanted);
    }

    /** Why the runtime is of no more use, if it is not. */
    @Nullable
    String failure() {
        return death == null && nanosUntilSilent() <= 0
                ? "its turn was silent for " + silenceLimit.toMillis() + " ms"
                : death;
    }

    long nanosUntilSilent() {
        return isIdle()
                ? Long.MAX_VALUE
                : TimeUnit.MILLISECONDS.toNanos(silenceLimit.toMillis()) - (System.nanoTime() - lastSign);
    }

    @Override
    public void close() {
        conversation.close();
    }
}
