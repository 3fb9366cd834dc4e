package dev.roomyx.host.agent;

import dev.roomyx.text.Keyword;

/** What an agent is to the host, which decides its tools. */
public enum AgentRole implements Keyword {
    /** Is named in the config, and takes messages from people. All other agents work under one. */
    DISPATCHER,
    /** Leads a team. A team has no record of its own, and goes by its leader's name. */
    LEADER,
    /** A teammate of a dispatcher or of a leader. */
    MEMBER,
    /** Runs one turn for a workflow's script. */
    WORKFLOW;

    /** Whether it can own teammates, cron jobs and workflows, and has the tools of its dispatcher's channels. */
    public boolean isOwner() {
        return this == DISPATCHER || this == LEADER;
    }

    /** Whether its process counts toward the cap on live runtimes. */
    public boolean isCapped() {
        return this == MEMBER || this == WORKFLOW;
    }
}
