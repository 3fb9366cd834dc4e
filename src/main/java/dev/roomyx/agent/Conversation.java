package dev.roomyx.agent;

import java.util.concurrent.CompletableFuture;

/** One agent's memory of what it has been told. */
public interface Conversation extends AutoCloseable {
    /** What {@link Briefing#resuming} takes, once the conversation has had a turn. */
    String id();

    /**
     * Sends text, which the agent takes as text: {@code @file} and {@code /command} in it do nothing. The result never
     * completes exceptionally; inputs that the agent merges into one turn share it.
     */
    CompletableFuture<TurnResult> submit(String text);

    /** Ends the running turn, if any. The conversation stays usable. */
    void interrupt();

    /** Fails the turns that are open, and returns when no process of the conversation is left. */
    @Override
    void close();
}
