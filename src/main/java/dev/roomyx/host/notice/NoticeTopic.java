package dev.roomyx.host.notice;

import java.time.Duration;

/** A lasting trouble, of which a chat is told once and not at every attempt. */
public enum NoticeTopic {
    /** The model's service has a rate or usage limit in force, or is down. */
    MODEL_BUSY(Duration.ofMinutes(5)),
    /** An agent cannot start, or its inputs are parked. */
    AGENT_FAILING(Duration.ZERO),
    /** An agent has been given a new conversation, because its service kept refusing the old one. */
    NEW_CONVERSATION(Duration.ofMinutes(5)),
    /** The operator has stopped the dispatcher. */
    STOPPED(Duration.ofMinutes(5)),
    /** The day's budget is used up. */
    BUDGET(Duration.ZERO),
    /** Agents have talked among themselves for too long. */
    HANDOVERS(Duration.ofMinutes(5));

    private final Duration quietTime;

    NoticeTopic(Duration quietTime) {
        this.quietTime = quietTime;
    }

    /** How long after a notice a new message in the same chat does not bring it again. */
    Duration quietTime() {
        return quietTime;
    }
}
