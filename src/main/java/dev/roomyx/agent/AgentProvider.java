package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;

/** Makes runtimes of one kind from the {@code config} of an {@code agents[]} entry. */
public interface AgentProvider {
    /** Such as {@code builtin:codex}. */
    String id();

    /** Checks the config and that the agent is there to be had. It starts nothing. */
    AgentRuntime create(JsonObject config, Surroundings surroundings);
}
