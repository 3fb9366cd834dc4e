package dev.roomyx.agent;

import java.time.Duration;

/**
 * How a turn ended.
 *
 * @param text the final answer, or why there is none
 * @param retryAfter how long the service asked to be left alone
 */
public record TurnResult(Status status, String text, Usage usage, Duration retryAfter) implements AgentEvent {
    /** Only a completed turn has an answer. */
    public enum Status {
        COMPLETED,
        INTERRUPTED,
        FAILED
    }

    public TurnResult(Status status, String text, Usage usage) {
        this(status, text, usage, Duration.ZERO);
    }

    public static TurnResult failed(String reason) {
        return new TurnResult(Status.FAILED, reason, Usage.NONE);
    }
}
