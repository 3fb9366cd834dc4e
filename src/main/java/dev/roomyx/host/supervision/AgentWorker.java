package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.DeliveryOutcome;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.text.Xml;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Carries one agent's inputs to its runtime, on a thread of its own, and supervises that runtime: starts it when there is
 * work, restarts it with back-off, and stops it when it is idle and in the way. The thread ends when there is nothing to do.
 */
final class AgentWorker {
    private static final long FIRST_BACKOFF_NANOS = 250_000_000L;
    private static final long MAX_BACKOFF_NANOS = 60_000_000_000L;
    /** What all couriers share. */
    record Depot(
            AgentRepository agents,
            AgentInbox inbox,
            ActivityRepository activity,
            AgentLauncher launcher,
            RuntimeLimiter limiter,
            HostLog log) {}

    private final HostedAgent agent;
    private final Depot depot;
    private final Semaphore signal = new Semaphore(0);
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final ReentrantLock working = new ReentrantLock();
    private volatile boolean shutDown;
    private String preamble;
    private @Nullable RuntimeSession session;
    private long backoff;
    private long notBefore = System.nanoTime();

    /** Puts {@code preamble} before the first input that it submits. */
    AgentWorker(HostedAgent agent, Depot depot, String preamble) {
        this.agent = agent;
        this.depot = depot;
        this.preamble = preamble;
    }

    void wake() {
        signal.release();
        if (!shutDown && !scheduled.getAndSet(true)) {
            DaemonThreads.start("courier", this::run);
        }
    }

    private void run() {
        working.lock();
        try {
            for (long nanos = 0; nanos >= 0 && !shutDown; ) {
                boolean unused = signal.tryAcquire(nanos, TimeUnit.NANOSECONDS);
                signal.drainPermits();
                nanos = shutDown ? -1 : stepSafely();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            working.unlock();
            scheduled.set(false);
        }
        if (signal.availablePermits() > 0) {
            wake();
        }
    }

    /** A failure of the host's own, such as a full disk, drops the runtime; its open inputs are still stored. */
    private long stepSafely() {
        try {
            return step();
        } catch (RuntimeException e) {
            depot.log().append(agent.label() + ": " + e.getMessage());
            dropSession();
            backOff();
            return backoff;
        }
    }

    /** Does what is due. Returns how long to wait for a signal, or -1 if there is nothing to wait for. */
    private long step() {
        if (session != null) {
            listen(session);
        }
        List<Long> pending = depot.inbox().pending(agent);
        boolean wanted = !pending.isEmpty() || agent.role() == AgentRole.DISPATCHER;
        if (!wanted && session != null && depot.limiter().tryClaimEviction(this)) {
            depot.agents().changeState(agent, AgentState.STOPPED, "");
            dropSession();
        }
        if (!wanted) {
            return session == null ? -1 : Long.MAX_VALUE;
        }
        if (notBefore - System.nanoTime() > 0) {
            return Math.max(0, notBefore - System.nanoTime());
        }
        if (session == null && agent.role().isCapped() && !depot.limiter().tryAcquire(this)) {
            depot.agents().changeState(agent, AgentState.STARTING, "waiting for a free place");
            return -1;
        }
        return deliver(pending);
    }

    private long deliver(List<Long> pending) {
        RuntimeSession live = session != null ? session : start();
        if (live == null) {
            return 0;
        }
        for (long input : pending) {
            if (!live.isOpen(input)) {
                live.submit(depot.inbox().take(input), preamble);
                preamble = "";
            }
        }
        return Math.max(0, live.nanosUntilSilent());
    }

    private @Nullable RuntimeSession start() {
        depot.agents().changeState(agent, AgentState.STARTING, "");
        try {
            session = new RuntimeSession(depot.agents().get(agent.id()), depot.launcher(), this::wake);
        } catch (RoomyxException e) {
            degrade(TurnResult.failed(
                    e.getMessage(),
                    e instanceof ConversationLostException
                            ? TurnResult.Problem.CONVERSATION_LOST
                            : TurnResult.Problem.UNSPECIFIED));
            depot.inbox().startFailed(agent, e.getMessage());
            return null;
        }
        depot.agents().changeState(agent, AgentState.RUNNING, "");
        return session;
    }

    private void listen(RuntimeSession live) {
        for (RuntimeSession.EndedTurn turn : live.collect(event -> note(event, live))) {
            if (turn.result().problem() == TurnResult.Problem.CONVERSATION_LOST) {
                degrade(turn.result());
                return;
            }
            depot.agents().setConversation(agent, live.conversationId());
            DeliveryOutcome outcome =
                    depot.inbox().turnEnded(agent, turn.takeInputs(), turn.result(), turn.isReported());
            if (outcome == DeliveryOutcome.REPORTED) {
                turn.markReported();
            }
            if (outcome == DeliveryOutcome.FAILED) {
                depot.agents()
                        .changeState(agent, AgentState.DEGRADED, turn.result().text());
                backOff();
            } else {
                backoff = 0;
                depot.agents().changeState(agent, AgentState.RUNNING, "");
            }
        }
        TurnResult failure = live.failure();
        if (failure != null) {
            depot.inbox().turnLost(agent, live.openInputs(), failure.text());
            degrade(failure);
        }
    }

    private void note(AgentEvent event, RuntimeSession live) {
        if (event instanceof AgentEvent.Notice notice) {
            depot.log().append(agent.label() + ": " + notice.text());
            return;
        }
        // A runtime can resume a conversation only once something has happened in it.
        depot.agents().setConversation(agent, live.conversationId());
        if (event instanceof AgentEvent.Text text) {
            depot.activity().add(agent, "message", text.text());
        } else if (event instanceof AgentEvent.ToolUse use) {
            depot.activity().add(agent, "tool", use.name());
        }
    }

    private void degrade(TurnResult failure) {
        dropSession();
        if (failure.problem() == TurnResult.Problem.CONVERSATION_LOST) {
            depot.agents().setConversation(agent, null);
            preamble = Xml.element("system", "Your earlier conversation could not be resumed, so this is a new one.")
                    + "\n";
        }
        depot.agents().changeState(agent, AgentState.DEGRADED, failure.text());
        backOff();
    }

    private void backOff() {
        if (notBefore - System.nanoTime() > 0) {
            // One failure may be seen more than once, for each input of its turn.
            return;
        }
        backoff = Math.min(MAX_BACKOFF_NANOS, Math.max(FIRST_BACKOFF_NANOS, 4 * backoff));
        notBefore = System.nanoTime() + backoff;
    }

    private void dropSession() {
        if (session != null) {
            session.close();
        }
        session = null;
        depot.limiter().release(this);
    }

    /** Ends the runtime and the thread for good. Open inputs stay as they are. */
    void shutDown() {
        shutDown = true;
        signal.release();
        working.lock();
        try {
            dropSession();
        } finally {
            working.unlock();
        }
    }
}
