package dev.roomyx.host.agent;

import dev.roomyx.text.Keyword;

/**
 * The state of an agent's runtime. {@link AgentRepository#changeState} records each change.
 *
 * <pre>
 * from      when                                            to
 * stopped   it gets an input                                starting
 * starting  its runtime is up                               running
 * any live  its runtime fails or dies                       degraded
 * degraded  its back-off is over                            starting
 * running   it is idle, and another agent needs its place   stopped
 * any live  the host or its dispatcher stops                stopped
 * any       its owner closes it                             closed
 * closed    it is sent a task                               stopped, and then starting
 * </pre>
 */
public enum AgentState implements Keyword {
    STARTING,
    RUNNING,
    DEGRADED,
    STOPPED,
    CLOSED
}
