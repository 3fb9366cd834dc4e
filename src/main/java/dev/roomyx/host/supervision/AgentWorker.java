package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.StoredInboxMessage;
import dev.roomyx.host.supervision.WorkStatus.Activity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Submits one agent's inputs to its runtime, and hands the ended turns to a {@link TurnHandler}. It starts the runtime when
 * there is work, waits after a failure or during a pause, and stops the runtime when it is idle and another agent needs its
 * place. The work is done in a {@link WorkerLoop}. Any thread may call the methods that are not private.
 */
final class AgentWorker implements RuntimeLimiter.Client {
    /** How long a runtime has to end an interrupted turn, before it is ended itself. */
    private static final long INTERRUPT_GRACE_NANOS = Duration.ofSeconds(5).toNanos();

    /** A pause ends with the day, a reload or a message to another agent, none of which wakes this worker. */
    private static final long PAUSE_CHECK_NANOS = Duration.ofSeconds(1).toNanos();

    private final HostedAgent agent;
    private final WorkerServices services;
    private final SessionManager sessions;
    private final TurnHandler turns;
    private final WorkerLoop loop = new WorkerLoop(this::stepSafely);

    private final Queue<Interruption> interruptions = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean retryWanted = new AtomicBoolean();
    private final AtomicBoolean restartWanted = new AtomicBoolean();
    private volatile WorkStatus status;

    // These belong to the loop.
    /** The request for which the runtime has been asked to end its turn. */
    private @Nullable Interruption interruption;

    private long interruptDeadlineNanos;

    /** Makes a worker that does nothing until it is woken. The agent is told {@code notice}, unless empty, before its first input. */
    AgentWorker(
            HostedAgent agent, String notice, WorkerServices services, AgentLauncher launcher, RuntimeLimiter limiter) {
        this.agent = agent;
        this.services = services;
        this.sessions = new SessionManager(agent, services.agents(), launcher, limiter, this);
        this.turns = new TurnHandler(agent, services, sessions);
        this.status = new WorkStatus(Activity.IDLE, services.clock().instant(), "");
        sessions.tellFirst(notice);
    }

    /** Has the worker look for something to do. It does not block. */
    @Override
    public void wake() {
        loop.wake();
    }

    WorkStatus status() {
        return status;
    }

    /** Ends any wait after a failure. */
    void retryNow() {
        retryWanted.set(true);
        wake();
    }

    /** Has the runtime started anew, in the same conversation, as soon as it has no turn. */
    void restartWhenIdle() {
        restartWanted.set(true);
        retryNow();
    }

    /** Ends the running turn and cancels its inputs. The result says whether there was one. */
    CompletableFuture<Boolean> interrupt(boolean thenReset) {
        Interruption request = new Interruption(thenReset, new CompletableFuture<>());
        interruptions.add(request);
        wake();
        if (loop.isShutDown()) {
            failInterruptions();
        }
        return request.done();
    }

    private long stepSafely() {
        try {
            return step();
        } catch (RuntimeException e) {
            services.log().append(agent.label() + ": " + e.getMessage());
            turns.onHostFailure();
            return turns.remainingWaitNanos();
        }
    }

    /** Does what is due. Returns how many nanoseconds to wait for a wake-up, or {@link WorkerLoop#END_THREAD}. */
    private long step() {
        boolean turnEnded = collect();
        if (!carryOutInterruptions(turnEnded)) {
            return Math.max(0, interruptDeadlineNanos - System.nanoTime());
        }
        if (retryWanted.getAndSet(false)) {
            turns.retryNow();
        }
        if (!sessions.isBusy() && restartWanted.getAndSet(false) && sessions.current() != null) {
            sessions.close();
            services.agents().changeState(agent, AgentState.STOPPED, "");
        }
        long waitNanos = submitPending(turnEnded);
        RuntimeSession live = sessions.current();
        if (live == null || !live.isBusy()) {
            return waitNanos;
        }
        showProgress(live.progress());
        return Math.max(0, Math.min(waitNanos, live.nanosUntilSilent()));
    }

    /** Handles what the runtime has sent. Returns whether a turn has ended. */
    private boolean collect() {
        RuntimeSession live = sessions.current();
        if (live == null) {
            return false;
        }
        List<EndedTurn> ended = live.collect(event -> {
            if (event instanceof AgentEvent.Text || event instanceof AgentEvent.ToolUse) {
                sessions.rememberConversation();
            }
            services.events().record(agent, event, live.progress());
        });
        for (EndedTurn turn : ended) {
            turns.onTurnEnded(turn, interruption != null);
            if (sessions.current() == null) {
                return true;
            }
        }
        TurnResult failure = live.failure();
        if (failure != null && interruption == null) {
            turns.onSessionFailed(live.openInputs(), failure);
        }
        return !ended.isEmpty();
    }

    /** Returns false while the runtime has yet to end an interrupted turn. */
    private boolean carryOutInterruptions(boolean turnEnded) {
        RuntimeSession live = sessions.current();
        if (interruption != null) {
            if (!turnEnded && live != null) {
                if (live.failure() == null && System.nanoTime() - interruptDeadlineNanos < 0) {
                    return false;
                }
                sessions.close();
                services.turns().cancel(agent, live.openInputs());
            }
            complete(interruption, true);
            interruption = null;
        }
        for (Interruption next = interruptions.poll(); next != null; next = interruptions.poll()) {
            if (sessions.isBusy()) {
                interruption = next;
                interruptDeadlineNanos = System.nanoTime() + INTERRUPT_GRACE_NANOS;
                sessions.open().interrupt();
                return false;
            }
            complete(next, !next.resets() && cancelRetries());
        }
        return true;
    }

    /** Cancels the inputs that wait to be tried again. Returns whether there were any. */
    private boolean cancelRetries() {
        List<StoredInboxMessage> retries = services.inbox().pending(agent).stream()
                .map(services.inbox()::get)
                .filter(input -> input.deliveries() > 0)
                .toList();
        if (!retries.isEmpty()) {
            services.turns().cancel(agent, retries);
        }
        return !retries.isEmpty();
    }

    private void complete(Interruption request, boolean endedTurn) {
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

    /** Submits the inputs that may go now, and returns how long to wait. A dispatcher's runtime is kept running, so that it answers at once. */
    private long submitPending(boolean turnEnded) {
        List<Long> pending = services.inbox().pending(agent);
        String pause = turnEnded || !pending.isEmpty() ? services.pauses().checkBudget(agent) : null;
        if (pending.isEmpty()) {
            if (agent.role() != AgentRole.DISPATCHER || turns.isWronglySetUp()) {
                return idle();
            }
        } else if (pause != null) {
            return pause(pause);
        }
        long delayNanos = turns.remainingWaitNanos();
        if (delayNanos > 0) {
            if (pending.isEmpty()) {
                show(Activity.IDLE, "");
            } else {
                show(Activity.WAITING, turns.explainWait());
            }
            return delayNanos;
        }
        if (!sessions.acquirePlace()) {
            services.agents().changeState(agent, AgentState.STARTING, "waiting for a free place");
            show(Activity.WAITING, "max_live_runtimes is reached");
            return WorkerLoop.END_THREAD;
        }
        return submit(pending);
    }

    private long submit(List<Long> pending) {
        if (pending.isEmpty()) {
            show(Activity.IDLE, "");
        } else if (sessions.current() == null) {
            show(Activity.BUSY, "");
        }
        RuntimeSession live;
        try {
            live = sessions.open();
        } catch (RoomyxException e) {
            turns.onStartFailed(e);
            return 0;
        }
        for (long inputId : pending) {
            if (live.isOpen(inputId)) {
                continue;
            }
            if (turns.suspectsAnInput() && live.isBusy()) {
                break;
            }
            StoredInboxMessage input = services.inbox().get(inputId);
            String pause = services.pauses().admit(agent, input);
            if (pause != null) {
                return pause(pause);
            }
            services.turns().begin(agent, input);
            sessions.submit(input);
        }
        return WorkerLoop.UNTIL_WOKEN;
    }

    private long idle() {
        show(Activity.IDLE, "");
        if (!sessions.isBusy()) {
            sessions.giveWayIfNeeded();
        }
        return sessions.current() == null ? WorkerLoop.END_THREAD : WorkerLoop.UNTIL_WOKEN;
    }

    private long pause(String reason) {
        String detail = "it is paused, because " + reason;
        if (!sessions.isBusy() && !detail.equals(status.detail())) {
            services.log().append(agent.label() + " is paused, because " + reason);
        }
        show(Activity.WAITING, detail);
        return PAUSE_CHECK_NANOS;
    }

    /** Sets the status, unless a turn runs. That has its own. */
    private void show(Activity activity, String detail) {
        if (!sessions.isBusy()) {
            status = status.changedTo(activity, detail, services.clock().instant());
        }
    }

    private void showProgress(TurnProgress progress) {
        String waitingFor = progress.waitingFor();
        Instant now = services.clock().instant();
        status = waitingFor != null
                ? status.changedTo(Activity.WAITING, waitingFor, now)
                : status.changedTo(Activity.BUSY, progress.runningTool(), now);
    }

    /** Ends the runtime and the thread for good, and waits for both. Open inputs stay pending. */
    void shutDown() {
        loop.shutDown(() -> {
            sessions.close();
            if (interruption != null) {
                interruptions.add(interruption);
            }
        });
        failInterruptions();
    }

    private void failInterruptions() {
        for (Interruption request = interruptions.poll(); request != null; request = interruptions.poll()) {
            request.done().completeExceptionally(new RoomyxException(agent.name() + " was stopped meanwhile."));
        }
    }
}
