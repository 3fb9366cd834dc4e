package dev.roomyx.host.agent;

import dev.roomyx.text.Keyword;

/**
 * An agent's life. Only {@link AgentRepository#changeState} changes it.
 *
 * <pre>
 * stopped   -- an input ----------------------> starting
 * starting  -- its runtime is up -------------> running
 * any live  -- its runtime fails or dies -----> degraded, and after a back-off, starting
 * any live  -- idle and in the way, or the host or its dispatcher stops --> stopped
 * any       -- its owner closes it -----------> closed
 * closed    -- send --------------------------> stopped, and so starting
 * </pre>
 */
public enum AgentState implements Keyword {
    STARTING,
    RUNNING,
    DEGRADED,
    STOPPED,
    CLOSED
}
