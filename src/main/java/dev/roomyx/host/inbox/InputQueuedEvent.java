package dev.roomyx.host.inbox;

/**
 * Says that an agent may have a new input. It can be published inside the transaction that stores the input, so a
 * listener must not block.
 */
public record InputQueuedEvent(long agentId) {}
