package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings with which a conversation starts. Begin with {@link #of}; the other methods return changed copies.
 *
 * @param instructions the whole system prompt, except with {@link Access#WORK}, where it adds to the agent's own
 * @param directory the agent's working directory. For a seat that only talks, it is an empty folder. With
 *     {@link Access#READ} it is the project to read, from which the agent must take no setting, hook or instruction.
 * @param access what the agent may do by itself
 * @param replySchema a JSON schema for every reply, or {@code null} for free text. The caller still validates them.
 * @param mcpServers the servers whose tools the agent gets
 * @param skillRoots folders that hold {@code <skill>/SKILL.md}
 * @param resumable whether the agent stores the conversation
 * @param resumeId the {@link Conversation#id} to continue, or {@code null} for a new conversation
 * @param asksPermission whether the agent waits for an answer where its settings want approval. If not, it is declined.
 * @param commitAccess what lets it commit, if its directory is a git worktree
 */
public record Briefing(
        String instructions,
        Path directory,
        Access access,
        @Nullable JsonObject replySchema,
        List<McpServer> mcpServers,
        List<Path> skillRoots,
        boolean resumable,
        @Nullable String resumeId,
        boolean asksPermission,
        @Nullable CommitAccess commitAccess) {

    /** What the agent may do by itself. */
    public enum Access {
        /** Only answer, with none of its own tools. */
        TALK,
        /** Read the directory and search the web. */
        READ,
        /** Whatever its own settings and its provider's config allow. */
        WORK
    }

    /**
     * An MCP server over HTTP, whose tools the agent may call without asking.
     *
     * @param name what the agent calls the server
     * @param url its endpoint
     * @param token its bearer token, if it demands one
     */
    public record McpServer(String name, URI url, @Nullable String token) {
        /** Returns the HTTP headers to send, which are none without a token. */
        public JsonObject headers() {
            return new JsonObject().put("Authorization", token == null ? null : "Bearer " + token);
        }

        /** Leaves the token out. */
        @Override
        public String toString() {
            return name + " at " + url;
        }
    }

    /** Creates a briefing for an agent that asks for no permission, and is given no access to a repository. */
    public Briefing(
            String instructions,
            Path directory,
            Access access,
            @Nullable JsonObject replySchema,
            List<McpServer> mcpServers,
            List<Path> skillRoots,
            boolean resumable,
            @Nullable String resumeId) {
        this(instructions, directory, access, replySchema, mcpServers, skillRoots, resumable, resumeId, false, null);
    }

    /** Returns a briefing for a new conversation that is not stored, and has no schema, servers or skills. */
    public static Briefing of(String instructions, Path directory, Access access) {
        return new Briefing(instructions, directory, access, null, List.of(), List.of(), false, null);
    }

    /** Returns a copy that asks for every reply in this JSON schema. */
    public Briefing replyingIn(JsonObject schema) {
        return new Briefing(
                instructions,
                directory,
                access,
                schema,
                mcpServers,
                skillRoots,
                resumable,
                resumeId,
                asksPermission,
                commitAccess);
    }

    /** Returns a copy with these MCP servers and skill folders, in place of any earlier ones. */
    public Briefing equippedWith(List<McpServer> servers, List<Path> skills) {
        return new Briefing(
                instructions,
                directory,
                access,
                replySchema,
                servers,
                skills,
                resumable,
                resumeId,
                asksPermission,
                commitAccess);
    }

    /** Returns a copy whose conversation is stored. It continues the one with this id, or is new for {@code null}. */
    public Briefing resuming(@Nullable String id) {
        return new Briefing(
                instructions,
                directory,
                access,
                replySchema,
                mcpServers,
                skillRoots,
                true,
                id,
                asksPermission,
                commitAccess);
    }

    /** Returns a copy whose agent sends a {@link AgentEvent.PermissionRequest}, which the listener must answer. */
    public Briefing askingPermission() {
        return new Briefing(
                instructions,
                directory,
                access,
                replySchema,
                mcpServers,
                skillRoots,
                resumable,
                resumeId,
                true,
                commitAccess);
    }

    /** Returns a copy whose agent may commit in its directory without asking. */
    public Briefing committingWith(CommitAccess repository) {
        return new Briefing(
                instructions,
                directory,
                access,
                replySchema,
                mcpServers,
                skillRoots,
                resumable,
                resumeId,
                asksPermission,
                repository);
    }
}
