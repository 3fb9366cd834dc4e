package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;

/**
 * Makes runtimes of one kind from the {@code config} of an {@code agents[]} entry. Implement it to add a kind of agent.
 * Providers are found with {@link java.util.ServiceLoader}, so one needs a public constructor without parameters. See
 * {@code docs/plugins.md}.
 */
public interface AgentProvider {
    /** Returns what a config calls this provider, such as {@code builtin:codex} or {@code plugin:notebook}. */
    String id();

    /**
     * Checks the config, and that the agent is installed, and returns a runtime with these settings. It starts nothing.
     *
     * @throws RoomyxException if the config is invalid, or the agent cannot be found
     */
    AgentRuntime create(JsonObject config, Surroundings surroundings);
}
