package dev.roomyx.agent;

import dev.roomyx.text.Keyword;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kind of agent with its settings. It holds nothing open itself. */
public interface AgentRuntime {
    /** What a runtime can do beyond talking. */
    enum Capability implements Keyword {
        /** Input to a busy agent joins its running turn. Without this it is queued. */
        STEER,
        RESUME,
        STRUCTURED_OUTPUT,
        /** MCP servers, skills and tools. */
        MCP
    }

    /** Such as {@code claude-code}. */
    String name();

    /** The model that was asked for; {@code null} for the agent's own default. */
    @Nullable
    String model();

    Set<Capability> capabilities();

    /** Opens or resumes a conversation. Its events go to {@code listener}, on a thread of the runtime's. */
    Conversation open(Briefing briefing, Consumer<AgentEvent> listener);

    /** Its own check for {@code roomyx host doctor}: a few words on what it found, or an error. It calls no model. */
    default String examine() {
        return name();
    }
}
