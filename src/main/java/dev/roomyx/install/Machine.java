package dev.roomyx.install;

import dev.roomyx.storage.FileNames;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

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
 */
public record Machine(Path workingDirectory, Path home, String path, List<String> launch, Clock clock) {

    /**
     * The command for an MCP entry: plain {@code roomyx} if that is on the path and is not the npm package's.
     * The tools are listed with underscores, because a dot in a name breaks Copilot CLI and Claude Desktop.
     */
    List<String> mcpCommand() {
        Path onPath = FileNames.onPath("roomyx", path);
        boolean usable = onPath != null && !FileNames.real(onPath).toString().contains("/node_modules/");
        List<String> program = usable ? List.of("roomyx") : launch;
        return Stream.concat(program.stream(), Stream.of("mcp", "--stdio", "--tool-names", "underscore"))
                .toList();
    }
}
