package dev.roomyx.host.supervision;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.host.agent.HostedAgent;
import java.time.Duration;
import java.util.function.Consumer;

/** Starts an agent's runtime with all that its role is given. */
public interface AgentLauncher {
    Conversation launch(HostedAgent agent, Consumer<AgentEvent> listener);

    /** How long a turn of this agent may show no sign of life. */
    Duration silenceLimit(HostedAgent agent);
}
