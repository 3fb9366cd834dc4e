package dev.roomyx.agent;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A session with one agent, which remembers its earlier turns. Get one from {@link AgentRuntime#open}, and close it to
 * end the agent's processes.
 */
public interface Conversation extends AutoCloseable {
    /** Returns the id that {@link Briefing#resuming} takes. It can be resumed once the conversation has had a turn. */
    String id();

    /**
     * Sends text, and returns without waiting for the answer. The agent takes it as plain text: {@code @file} and
     * {@code /command} in it do nothing.
     *
     * @return the result of the turn. It never completes exceptionally, and inputs that the agent merges into one turn
     *     share it.
     */
    CompletableFuture<TurnResult> submit(String text);

    /**
     * Returns whether the model still sees an input after its service has failed the turn. If so, a caller that tries again
     * need only ask the agent to go on. By default it does not.
     */
    default boolean keepsFailedInput() {
        return false;
    }

    /** Returns the model that the agent says it uses, or {@code null} if it has not said so. By default it never does. */
    default @Nullable String reportedModel() {
        return null;
    }

    /** Ends the running turn, if any. The conversation stays usable. */
    void interrupt();

    /** Fails the turns that are open, and returns when no process of the conversation is left. */
    @Override
    void close();
}
