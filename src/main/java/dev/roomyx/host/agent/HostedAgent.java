package dev.roomyx.host.agent;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * An agent as it was stored when it was read. {@link AgentRepository#get} gives its present state.
 *
 * @param dispatcher the id of the dispatcher that it works under, or its own
 * @param runtime an id from {@code agents[]} in the config
 * @param identity a standing instruction from its owner, or empty
 * @param intent what it is for, as lists show it
 * @param ownerId who gets its reports; absent for a dispatcher
 * @param worktree for a managed worktree, how to make it again, as JSON
 * @param conversation the runtime's own id, which no tool reveals
 * @param note why it is in its state
 */
public record HostedAgent(
        long id,
        String dispatcher,
        String name,
        AgentRole role,
        @Nullable Long ownerId,
        String runtime,
        String identity,
        String intent,
        String directory,
        @Nullable String worktree,
        @Nullable String replySchema,
        @Nullable String conversation,
        AgentState state,
        String note,
        String createdAt)
        implements ToJson {

    /** Its name in the log, such as {@code desk/scout-4k2x}. */
    public String label() {
        return role == AgentRole.DISPATCHER ? name : dispatcher + "/" + name;
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("name", name)
                .put("status", state.word())
                .put("intent", intent)
                .put("agent_runtime", runtime)
                .put("directory", directory)
                .put("created_at", createdAt)
                .put("note", note.isEmpty() ? null : note);
    }
}
