package dev.roomyx.agent.acp;

import dev.roomyx.agent.Briefing;
import dev.roomyx.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides which of an agent's requests for permission need no person. It allows the tools of the briefing's MCP
 * servers, and reading in the working directory and the skill folders for an agent that may read.
 *
 * @param servers the MCP servers whose tools are allowed. Those that the agent was told to allow at its start are not
 *     among them, because the agent knows better than a name does whose tool it is.
 */
record PermissionPolicy(Briefing briefing, List<String> servers) {
    private static final Set<String> READING_TOOLS = Set.of("read", "grep", "glob");

    boolean allows(ToolCall call) {
        return switch (call.kind()) {
            case "other" ->
                servers.stream().anyMatch(server -> belongsTo(server, call.name()))
                        || (isReadingOfASeat(call) && staysInReadableFolders(call));
            case "read", "search" -> briefing.access() != Briefing.Access.TALK && staysInReadableFolders(call);
            default -> false;
        };
    }

    /** OpenCode gives no kind when it asks to read outside the folder in which it started, as a seat must. */
    private boolean isReadingOfASeat(ToolCall call) {
        return briefing.access() == Briefing.Access.READ && READING_TOOLS.contains(call.name());
    }

    private boolean staysInReadableFolders(ToolCall call) {
        return !call.paths().isEmpty() && call.paths().stream().allMatch(this::isReadable);
    }

    /** Agents put the server's name before the tool's, as in {@code room_post} or {@code mcp__room__post}. */
    private static boolean belongsTo(String server, String tool) {
        return tool.matches("(mcp[_.]+)?" + Pattern.quote(server) + "[_./-][\\w.-]+");
    }

    private boolean isReadable(String path) {
        return isIn(briefing.directory(), path)
                || briefing.skillRoots().stream().anyMatch(root -> isIn(root, path));
    }

    /** An agent may resolve {@code ..} before or after it follows links, so both readings must be in the folder. */
    private boolean isIn(Path folder, String path) {
        try {
            Path file = briefing.directory().toAbsolutePath().resolve(path);
            Path root = folder.toRealPath();
            return realPathOf(file).startsWith(root)
                    && realPathOf(file.normalize()).startsWith(root);
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    /** A file that is missing is judged by the nearest folder above it, so that a wrong guess does not end the turn. */
    private static Path realPathOf(Path file) throws IOException {
        Path parent = file.getParent();
        if (parent != null && Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
            return realPathOf(parent);
        }
        return file.toRealPath();
    }

    /**
     * Returns the response that selects the request's option of this kind, or cancels the request if it has none. Ask only
     * for {@code allow_once} or {@code reject_once}: an agent may store the other kinds in the user's settings.
     */
    static JsonObject select(JsonObject request, String kind) {
        for (JsonObject option : request.items("options", JsonObject.class)) {
            if (option.text("kind").equals(kind)) {
                JsonObject outcome =
                        new JsonObject().put("outcome", "selected").put("optionId", option.text("optionId"));
                return new JsonObject().put("outcome", outcome);
            }
        }
        return cancel();
    }

    /** Returns the response that selects no option. */
    static JsonObject cancel() {
        return new JsonObject().put("outcome", new JsonObject().put("outcome", "cancelled"));
    }
}
