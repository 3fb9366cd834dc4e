package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.host.agent.HostedAgent;
import java.time.Duration;
import java.util.function.Consumer;

/** Starts an agent's runtime with the instructions, skills and tools of its role. */
public interface AgentLauncher {
    /**
     * Starts the runtime, in the stored conversation if there is one. It throws a {@code RoomyxException} if it
     * cannot.
     */
    Conversation launch(HostedAgent agent, Consumer<AgentEvent> listener);

    /** How long a turn of this agent may send no event before its runtime counts as hung. */
    Duration silenceLimit(HostedAgent agent);
}
