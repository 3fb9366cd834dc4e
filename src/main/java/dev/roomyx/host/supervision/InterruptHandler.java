package dev.roomyx.host.supervision;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Carries out the operator's requests to end one agent's turn, one after the other. It belongs to the worker's thread. */
final class InterruptHandler {
    /** A runtime names the inputs of an ended turn one by one. One that was missed would be submitted again. */
    private static final long SETTLE_NANOS = Duration.ofMillis(300).toNanos();

    /** @param done completes when the request has been carried out, with whether there was a turn to end */
    private record Request(boolean resets, CompletableFuture<Boolean> done) {}

    private final HostedAgent agent;
    private final WorkerServices services;
    private final SessionManager sessions;
    private final TurnHandler turns;
    private final Queue<Request> queued = new ConcurrentLinkedQueue<>();

    /** The request for which the runtime has been asked to end its turn. */
    private @Nullable Request current;

    private boolean turnHasEnded;
    private long deadlineNanos;

    InterruptHandler(HostedAgent agent, WorkerServices services, SessionManager sessions, TurnHandler turns) {
        this.agent = agent;
        this.services = services;
        this.sessions = sessions;
        this.turns = turns;
    }

    /** Queues a request, from any thread. With {@code resets}, the agent then starts a new conversation. */
    CompletableFuture<Boolean> request(boolean resets) {
        Request request = new Request(resets, new CompletableFuture<>());
        queued.add(request);
        return request.done();
    }

    /** Whether the runtime has been asked to end its turn, and has not done so yet. */
    boolean awaitsEndOfTurn() {
        return current != null && !turnHasEnded;
    }

    /** Does what is due. Returns how many nanoseconds a request must still wait for the runtime, or 0 if none does. */
    long advance(boolean turnEnded) {
        if (current != null) {
            if (turnEnded && !turnHasEnded) {
                turnHasEnded = true;
                deadlineNanos = System.nanoTime() + SETTLE_NANOS;
            }
            RuntimeSession live = sessions.current();
            long remaining = deadlineNanos - System.nanoTime();
            if (live != null && live.isBusy() && live.failure() == null && remaining > 0) {
                return remaining;
            }
            if (live != null && !turnHasEnded) {
                sessions.close();
                services.turns().cancel(agent, live.openInputs());
                live.openInputs().forEach(input -> sessions.tellOfCancelled(input.id()));
            }
            complete(current, true);
            current = null;
        }
        return startNext();
    }

    private long startNext() {
        for (Request next = queued.poll(); next != null; next = queued.poll()) {
            if (sessions.isBusy()) {
                current = next;
                turnHasEnded = false;
                long graceNanos = services.limits().interruptGrace().toNanos();
                deadlineNanos = System.nanoTime() + graceNanos;
                sessions.open().interrupt();
                return graceNanos;
            }
            complete(next, !next.resets() && cancelRetries());
        }
        return 0;
    }

    /** Cancels the inputs that wait to be tried again. Returns whether there were any. */
    private boolean cancelRetries() {
        List<StoredInboxMessage> retries = services.inbox().pending(agent).stream()
                .map(services.inbox()::get)
                .filter(input -> input.deliveries() > 0)
                .toList();
        if (!retries.isEmpty()) {
            services.turns().cancel(agent, retries);
            retries.forEach(input -> sessions.tellOfCancelled(input.id()));
        }
        return !retries.isEmpty();
    }

    private void complete(Request request, boolean endedTurn) {
        if (endedTurn) {
            services.activity().addNote(agent, "A person interrupted its turn.");
            services.log().append(agent.label() + " was interrupted");
        }
        if (request.resets()) {
            sessions.forgetConversation("");
            services.agents().changeState(agent, AgentState.STOPPED, "");
            services.activity().addReset(agent);
            services.log().append(agent.label() + " was reset");
        }
        turns.retryNow();
        request.done().complete(endedTurn);
    }

    /** Fails the requests that are open, because the worker has ended. */
    void failAll() {
        if (current != null) {
            queued.add(current);
            current = null;
        }
        failQueued();
    }

    /** Fails the requests that have not been started. Any thread may call this. */
    void failQueued() {
        for (Request request = queued.poll(); request != null; request = queued.poll()) {
            request.done().completeExceptionally(new RoomyxException(agent.name() + " was stopped meanwhile."));
        }
    }
}
