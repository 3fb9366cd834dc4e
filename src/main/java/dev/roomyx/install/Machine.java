package dev.roomyx.install;

import dev.roomyx.platform.process.ProgramFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The environment in which roomyx is being set up. Passing it in, and not reading it from the process, lets a caller
 * set up another directory or home.
 *
 * @param workingDirectory the project's directory, against which project targets and relative paths are resolved
 * @param home the user's home directory, which holds the agents' folders, such as {@code .claude}
 * @param path the value of the {@code PATH} variable
 * @param launch the command and arguments that start this roomyx, by absolute path; an MCP entry uses them if
 *     {@code roomyx} is not on the path
 * @param clock gives the time for the names of backups
 * @param variables the environment, in which {@code CLAUDE_CONFIG_DIR}, {@code CODEX_HOME} and {@code GEMINI_CLI_HOME}
 *     move those agents' folders
 */
public record Machine(
        Path workingDirectory,
        Path home,
        String path,
        List<String> launch,
        Clock clock,
        Map<String, String> variables) {

    private static final Map<String, String> FOLDER_VARIABLES =
            Map.of("claude", "CLAUDE_CONFIG_DIR", "codex", "CODEX_HOME", "gemini", "GEMINI_CLI_HOME");

    /** Keeps only the variables that it reads, so that printing a machine shows no secret. */
    public Machine {
        Map<String, String> relevant = new HashMap<>(variables);
        relevant.keySet().retainAll(FOLDER_VARIABLES.values());
        relevant.values().removeIf(String::isEmpty);
        variables = Map.copyOf(relevant);
    }

    /** Creates a machine on which every agent's folder is in the home directory. */
    public Machine(Path workingDirectory, Path home, String path, List<String> launch, Clock clock) {
        this(workingDirectory, home, path, launch, clock, Map.of());
    }

    /** The folder of an agent's settings for all projects, such as {@code ~/.claude} for {@code claude}. */
    Path folderOf(String agent) {
        String moved = movedFolderOf(agent);
        if (moved == null) {
            return home.resolve("." + agent);
        }
        Path folder = workingDirectory.resolve(moved).normalize();
        // Gemini CLI's variable stands for the home directory, and the others for the folder itself.
        return agent.equals("gemini") ? folder.resolve(".gemini") : folder;
    }

    /** Whether the user has this agent: its folder exists, or a variable says where that is to be. */
    boolean hasFolderOf(String agent) {
        return movedFolderOf(agent) != null || Files.exists(folderOf(agent));
    }

    private @Nullable String movedFolderOf(String agent) {
        String variable = FOLDER_VARIABLES.get(agent);
        return variable == null ? null : variables.get(variable);
    }

    /** The same machine, seen from another directory. */
    Machine in(Path directory) {
        Map<String, String> absolute = new HashMap<>();
        variables.forEach((name, folder) ->
                absolute.put(name, workingDirectory.resolve(folder).toString()));
        return new Machine(directory, home, path, launch, clock, absolute);
    }

    /**
     * The command for an MCP entry: plain {@code roomyx} if that is on the path and is not the npm package's. On
     * Windows it is {@link #launch} all the same, because agents there cannot start a batch file.
     * The tools are listed with underscores, because a dot in a name breaks Copilot CLI and Claude Desktop.
     */
    List<String> mcpCommand() {
        List<String> program =
                hasRoomyxOnPath() && ProgramFinder.startsByName("roomyx", path) ? List.of("roomyx") : launch;
        return Stream.concat(program.stream(), Stream.of("mcp", "--stdio", "--tool-names", "underscore"))
                .toList();
    }

    /** Whether the {@code roomyx} on the path is ours, and not the npm package's. */
    boolean hasRoomyxOnPath() {
        Path found = ProgramFinder.onPath("roomyx", path);
        return found != null && !ProgramFinder.isFromNpm(found);
    }
}
