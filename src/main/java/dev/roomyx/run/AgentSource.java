package dev.roomyx.run;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.PricedAgent;

/** Finds the agent that a ref names. */
public interface AgentSource {

    /**
     * Returns the agent, and starts nothing.
     *
     * @throws RoomyxException if the ref is unknown, or its agent is not to be had
     */
    PricedAgent find(String ref, Surroundings surroundings);
}
