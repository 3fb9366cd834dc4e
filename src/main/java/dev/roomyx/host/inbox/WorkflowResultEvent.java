package dev.roomyx.host.inbox;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.HostedAgent;

/**
 * Carries the result of a workflow agent, which goes to its script and to no inbox. Closing the agent publishes a failed
 * result too, so only an agent's first event counts. A listener must not block.
 */
public record WorkflowResultEvent(HostedAgent agent, TurnResult result) {}
