package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a conversation starts.
 *
 * @param instructions the standing instruction: the whole system prompt, except with {@link Access#WORK}, where it adds to the agent's own
 * @param replySchema a JSON schema for every reply. The caller still validates them.
 * @param skillRoots folders that hold {@code <skill>/SKILL.md}
 * @param resumable whether the agent stores the conversation
 * @param resumeId the {@link Conversation#id} to continue
 */
public record Briefing(
        String instructions,
        Path directory,
        Access access,
        @Nullable JsonObject replySchema,
        List<McpServer> mcpServers,
        List<Path> skillRoots,
        boolean resumable,
        @Nullable String resumeId) {

    /** What the agent may do by itself. */
    public enum Access {
        TALK,
        /** Read the directory and search the web. */
        READ,
        /** Whatever its own settings and its provider's config allow. */
        WORK
    }

    /** An MCP server over HTTP, whose tools the agent may call without asking. */
    public record McpServer(String name, URI url, @Nullable String token) {
        public JsonObject headers() {
            return new JsonObject().put("Authorization", token == null ? null : "Bearer " + token);
        }

        /** Leaves the token out. */
        @Override
        public String toString() {
            return name + " at " + url;
        }
    }

    public static Briefing of(String instructions, Path directory, Access access) {
        return new Briefing(instructions, directory, access, null, List.of(), List.of(), false, null);
    }

    public Briefing replyingIn(JsonObject schema) {
        return new Briefing(instructions, directory, access, schema, mcpServers, skillRoots, resumable, resumeId);
    }

    public Briefing equippedWith(List<McpServer> servers, List<Path> skills) {
        return new Briefing(instructions, directory, access, replySchema, servers, skills, resumable, resumeId);
    }

    /** Stores the conversation, and continues the one with this id if there is one. */
    public Briefing resuming(@Nullable String id) {
        return new Briefing(instructions, directory, access, replySchema, mcpServers, skillRoots, true, id);
    }
}
