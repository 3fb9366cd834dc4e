package dev.roomyx.agent;

import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.TurnResult.Status;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ends a turn in which an agent CLI keeps retrying a failed request, which it would do for minutes without a word. The
 * turn is interrupted, and then fails with the cause, so that the caller can decide how to go on.
 *
 * <p>An agent with {@link Briefing.Access#WORK} may be in the middle of a long task. It is left to wait out anything
 * that can pass by itself, and each of its retries is reported as an event.
 *
 * <p>Only the thread that reads the CLI's output may use an instance.
 */
public final class CliRetryLimit {
    /** A CLI renews an expired login between its first attempt and its second. */
    private static final int SETUP_ATTEMPTS = 2;

    private static final int OTHER_ATTEMPTS = 3;

    private final boolean waitsOutFailures;
    private final Runnable interrupt;
    private final Consumer<AgentEvent> listener;
    private int failures;
    private int setupFailures;
    private @Nullable TurnResult interruptCause;

    /** Makes the limit of one conversation, whose running turn {@code interrupt} ends. */
    public CliRetryLimit(Briefing.Access access, Runnable interrupt, Consumer<AgentEvent> listener) {
        this.waitsOutFailures = access == Briefing.Access.WORK;
        this.interrupt = interrupt;
        this.listener = listener;
    }

    /**
     * Notes that a request failed and that the CLI means to send it again.
     *
     * @param persistent whether the CLI has already tried several times before it told of this failure
     */
    public void onRetry(TurnResult failure, boolean persistent) {
        if (interruptCause != null) {
            return;
        }
        failures++;
        if (failure.problem() == Problem.SETUP) {
            setupFailures++;
        }
        boolean callerShouldWait = persistent || failure.problem() == Problem.RATE_LIMIT || failures >= OTHER_ATTEMPTS;
        if (setupFailures >= SETUP_ATTEMPTS || (callerShouldWait && !waitsOutFailures)) {
            interruptCause = failure;
            interrupt.run();
        } else if (waitsOutFailures) {
            listener.accept(new AgentEvent.Retrying(failure));
        }
    }

    /** Notes that the model has answered, so that earlier failures no longer count. */
    public void onAnswer() {
        failures = 0;
        setupFailures = 0;
    }

    /** Takes the result that the CLI gave for a turn. If this limit interrupted the turn, returns the failure instead. */
    public TurnResult onTurnEnd(TurnResult result) {
        TurnResult failure = interruptCause;
        interruptCause = null;
        onAnswer();
        if (failure == null || result.status() != Status.INTERRUPTED) {
            return result;
        }
        return new TurnResult(Status.FAILED, failure.text(), result.usage(), failure.retryAfter(), failure.problem());
    }
}
