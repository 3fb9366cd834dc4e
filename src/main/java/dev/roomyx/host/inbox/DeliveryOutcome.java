package dev.roomyx.host.inbox;

/** What {@link AgentInbox#turnEnded} did with a turn. */
public enum DeliveryOutcome {
    /** Its inputs are done, and whoever waited for its result has it. */
    REPORTED,
    /** Its inputs are done, and nobody waited for its result. */
    FINISHED,
    /** It failed with nobody to tell, so its inputs will be submitted again, or were parked. */
    FAILED
}
