package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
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
 * Submits one agent's inputs to its runtime, and hands the ended turns to the {@link AgentInbox}. It starts the runtime
 * when there is work, restarts it with back-off after a failure, and stops it when it is idle and another agent needs its
 * place. The work is done on a thread of its own, which ends when there is nothing to wait for.
 */
final class AgentWorker implements RuntimeLimiter.Client {
    /** In place of a time to wait: end the thread. The next {@link #wake} starts another. */
    private static final long END_THREAD = -1;

    private static final long UNTIL_WOKEN = Long.MAX_VALUE;
    private static final String CONVERSATION_LOST =
            "Your earlier conversation could not be resumed, so this is a new one.";

    private final HostedAgent agent;
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final ActivityRepository activity;
    private final AgentLauncher launcher;
    private final RuntimeLimiter limiter;
    private final HostLog log;

    private final Semaphore wakeUps = new Semaphore(0);
    private final AtomicBoolean hasThread = new AtomicBoolean();
    private volatile boolean shutDown;

    /** Guards the fields below it. The thread holds it for as long as it runs. */
    private final ReentrantLock working = new ReentrantLock();

    private final Backoff backoff = new Backoff();
    private String preamble;
    private @Nullable RuntimeSession session;

    /** Makes a worker that does nothing until it is woken. It puts {@code preamble} before the first input that it submits. */
    AgentWorker(
            HostedAgent agent,
            String preamble,
            AgentRepository agents,
            AgentInbox inbox,
            ActivityRepository activity,
            AgentLauncher launcher,
            RuntimeLimiter limiter,
            HostLog log) {
        this.agent = agent;
        this.preamble = preamble;
        this.agents = agents;
        this.inbox = inbox;
        this.activity = activity;
        this.launcher = launcher;
        this.limiter = limiter;
        this.log = log;
    }

    /** Has the worker look for something to do. Any thread may call this, and it does not block. */
    @Override
    public void wake() {
        wakeUps.release();
        if (!shutDown && !hasThread.getAndSet(true)) {
            DaemonThreads.start("agent-worker", this::run);
        }
    }

    private void run() {
        working.lock();
        try {
            long waitNanos = 0;
            while (waitNanos != END_THREAD && !shutDown) {
                boolean unused = wakeUps.tryAcquire(waitNanos, TimeUnit.NANOSECONDS);
                wakeUps.drainPermits();
                if (!shutDown) {
                    waitNanos = stepSafely();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            working.unlock();
            hasThread.set(false);
        }
        // A wake-up that came while this thread was ending has started no other.
        if (wakeUps.availablePermits() > 0) {
            wake();
        }
    }

    /** A failure of the host's own, such as a full disk, ends the runtime. Its open inputs are still stored. */
    private long stepSafely() {
        try {
            return step();
        } catch (RuntimeException e) {
            log.append(agent.label() + ": " + e.getMessage());
            closeSession();
            backoff.onFailure();
            return backoff.remainingNanos();
        }
    }

    /** Does what is due. Returns how many nanoseconds to wait for a wake-up, or {@link #END_THREAD}. */
    private long step() {
        if (session != null) {
            collectFrom(session);
        }
        List<Long> pending = inbox.pending(agent);
        // A dispatcher's runtime is kept running, so that it answers at once.
        if (pending.isEmpty() && agent.role() != AgentRole.DISPATCHER) {
            return idle();
        }
        long delayNanos = backoff.remainingNanos();
        if (delayNanos > 0) {
            return delayNanos;
        }
        if (session == null && agent.role().isCapped() && !limiter.tryAcquire(this)) {
            agents.changeState(agent, AgentState.STARTING, "waiting for a free place");
            return END_THREAD;
        }
        return submit(pending);
    }

    private long idle() {
        if (session != null && limiter.tryClaimEviction(this)) {
            agents.changeState(agent, AgentState.STOPPED, "");
            closeSession();
        }
        return session == null ? END_THREAD : UNTIL_WOKEN;
    }

    private long submit(List<Long> pending) {
        RuntimeSession live = session != null ? session : openSession();
        if (live == null) {
            return 0;
        }
        for (long inputId : pending) {
            if (!live.isOpen(inputId)) {
                live.submit(inbox.take(inputId), preamble);
                preamble = "";
            }
        }
        return Math.max(0, live.nanosUntilSilent());
    }

    /** Starts the runtime. If that fails, it records why and returns {@code null}. */
    private @Nullable RuntimeSession openSession() {
        agents.changeState(agent, AgentState.STARTING, "");
        try {
            session = new RuntimeSession(agents.get(agent.id()), launcher, this::wake);
        } catch (RoomyxException e) {
            Problem problem = e instanceof ConversationLostException ? Problem.CONVERSATION_LOST : Problem.UNSPECIFIED;
            abandonSession(TurnResult.failed(e.getMessage(), problem));
            inbox.startFailed(agent, e.getMessage());
            return null;
        }
        agents.changeState(agent, AgentState.RUNNING, "");
        return session;
    }

    private void collectFrom(RuntimeSession live) {
        for (RuntimeSession.EndedTurn turn : live.collect(event -> recordEvent(event, live))) {
            if (turn.result().problem() == Problem.CONVERSATION_LOST) {
                abandonSession(turn.result());
                return;
            }
            agents.setConversation(agent, live.conversationId());
            recordTurn(turn);
        }
        TurnResult failure = live.failure();
        if (failure != null) {
            inbox.turnLost(agent, live.openInputs(), failure.text());
            abandonSession(failure);
        }
    }

    private void recordTurn(RuntimeSession.EndedTurn turn) {
        DeliveryOutcome outcome = inbox.turnEnded(agent, turn.takeInputs(), turn.result(), turn.isReported());
        if (outcome == DeliveryOutcome.FAILED) {
            agents.changeState(agent, AgentState.DEGRADED, turn.result().text());
            backoff.onFailure();
            return;
        }
        if (outcome == DeliveryOutcome.REPORTED) {
            turn.markReported();
        }
        backoff.onSuccess();
        agents.changeState(agent, AgentState.RUNNING, "");
    }

    private void recordEvent(AgentEvent event, RuntimeSession live) {
        if (event instanceof AgentEvent.Notice notice) {
            log.append(agent.label() + ": " + notice.text());
            return;
        }
        // A runtime can resume a conversation only once something has happened in it.
        agents.setConversation(agent, live.conversationId());
        if (event instanceof AgentEvent.Text text) {
            activity.addMessage(agent, text.text());
        } else if (event instanceof AgentEvent.ToolUse use) {
            activity.addToolCall(agent, use.name());
        }
    }

    /** Ends a runtime that has failed. The next one starts after a delay. */
    private void abandonSession(TurnResult failure) {
        closeSession();
        if (failure.problem() == Problem.CONVERSATION_LOST) {
            agents.setConversation(agent, null);
            preamble = Xml.element("system", CONVERSATION_LOST) + "\n";
        }
        agents.changeState(agent, AgentState.DEGRADED, failure.text());
        backoff.onFailure();
    }

    private void closeSession() {
        if (session != null) {
            session.close();
        }
        session = null;
        limiter.release(this);
    }

    /** Ends the runtime and the thread for good, and waits for both. Open inputs stay pending. */
    void shutDown() {
        shutDown = true;
        wakeUps.release();
        working.lock();
        try {
            closeSession();
        } finally {
            working.unlock();
        }
    }
}
