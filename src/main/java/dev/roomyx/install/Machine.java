package dev.roomyx.install;

import dev.roomyx.storage.FileNames;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where roomyx is being set up.
 *
 * @param path the value of {@code PATH}
 * @param launch the command that starts this roomyx, by absolute path
 */
public record Machine(Path workingDirectory, Path home, String path, List<String> launch, Clock clock) {

    /** The command for an MCP entry: plain {@code roomyx} if that is on the path and is not the npm package's. */
    List<String> mcpCommand() {
        Path onPath = FileNames.onPath("roomyx", path);
        boolean usable = onPath != null && !FileNames.real(onPath).toString().contains("/node_modules/");
        return Stream.concat(usable ? Stream.of("roomyx") : launch.stream(), Stream.of("mcp", "--stdio"))
                .toList();
    }
}
