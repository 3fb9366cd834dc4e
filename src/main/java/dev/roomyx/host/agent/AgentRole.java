package dev.roomyx.host.agent;

import dev.roomyx.text.Keyword;

/** What an agent is to the host, which decides its tools. */
public enum AgentRole implements Keyword {
    DISPATCHER,
    /** A team is its leader, and goes by the leader's name. */
    LEADER,
    MEMBER,
    /** Runs one turn for a workflow's script. */
    WORKFLOW;

    /** Whether its process counts toward the cap on live runtimes. */
    public boolean isCapped() {
        return this == MEMBER || this == WORKFLOW;
    }
}
