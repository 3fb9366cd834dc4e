package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;

/**
 * Makes runtimes of one kind from the {@code config} of an {@code agents[]} entry. Implement it to add a kind of agent.
 * Providers are found with {@link java.util.ServiceLoader}, so one needs a public constructor without parameters.
 *
 * <p>An {@link AgentRuntime} is one configured agent. It opens a {@link Conversation} for a {@link Briefing}, which says
 * how the conversation starts. These parts of their contract are easy to miss:
 *
 * <ul>
 *   <li>The event that ends a turn and the futures of that turn's inputs must carry the same {@link TurnResult} object,
 *       because that is how the host matches them.
 *   <li>A stored conversation that cannot be resumed must fail its turn with {@link TurnResult.Problem#CONVERSATION_LOST}.
 *   <li>A runtime needs the capability {@link AgentRuntime.Capability#MCP} to be a dispatcher.
 *   <li>A seat must take no setting, hook or instruction from the project. With {@link Briefing.Access#TALK} the
 *       briefing's directory is an empty folder, so a program can start there. With {@link Briefing.Access#READ} it is the
 *       project, so start the program elsewhere, and let it only read there.
 *   <li>Each process that a runtime starts must be passed to {@link Surroundings#started}, so that it is ended after a
 *       crash.
 * </ul>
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
