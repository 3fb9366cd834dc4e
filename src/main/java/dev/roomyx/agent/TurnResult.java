package dev.roomyx.agent;

import java.time.Duration;

/**
 * How a turn of a {@link Conversation} ended. It is also the turn's last event.
 *
 * @param status whether the turn completed
 * @param text the final answer, or why there is none
 * @param usage the tokens that the turn used
 * @param retryAfter how long the service asked the caller to wait before trying again, or zero
 * @param problem what went wrong, as far as the runtime can tell
 */
public record TurnResult(Status status, String text, Usage usage, Duration retryAfter, Problem problem)
        implements AgentEvent {
    /** Whether a turn completed. Only a completed turn has an answer. */
    public enum Status {
        /** The agent answered. */
        COMPLETED,
        /** {@link Conversation#interrupt} ended the turn. */
        INTERRUPTED,
        /** The agent or its service failed, or the conversation was closed. */
        FAILED
    }

    /** The kind of trouble that a turn met, from which a caller decides whether and how to try again. */
    public enum Problem {
        /** Nothing went wrong, or the runtime cannot tell what did. A failed turn is worth another try. */
        UNSPECIFIED,
        /** The turn completed, but its answer reached the length limit and lacks its end. */
        CUT_OFF,
        /** The service is busy, or has had too many requests. Waiting helps. */
        RATE_LIMIT,
        /** The service cannot be reached, or has failed for reasons of its own. Another try may work. */
        UNAVAILABLE,
        /** The prompt is too long for the model. A shorter one may fit. */
        CONTEXT_OVERFLOW,
        /** The model or the service declined this request, and would decline it again. */
        REFUSAL,
        /** The stored conversation is gone. Only a new one, opened without a resume id, can work. */
        CONVERSATION_LOST,
        /** The key, the model's name, the URL or the account is wrong. The text says how to mend it. */
        SETUP
    }

    /** Creates a result whose problem is not specified. */
    public TurnResult(Status status, String text, Usage usage, Duration retryAfter) {
        this(status, text, usage, retryAfter, Problem.UNSPECIFIED);
    }

    /** Creates a result whose problem is not specified, and that asks for no wait. */
    public TurnResult(Status status, String text, Usage usage) {
        this(status, text, usage, Duration.ZERO);
    }

    /** Returns a failed turn that used no tokens. */
    public static TurnResult failed(String reason) {
        return failed(reason, Problem.UNSPECIFIED);
    }

    /** Returns a turn that failed for a known kind of reason, and used no tokens. */
    public static TurnResult failed(String reason, Problem problem) {
        return new TurnResult(Status.FAILED, reason, Usage.NONE, Duration.ZERO, problem);
    }
}
