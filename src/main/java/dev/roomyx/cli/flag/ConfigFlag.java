package dev.roomyx.cli.flag;

import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flag of every command that records installed skills. */
public record ConfigFlag(
        @Option(description = "The config file. Default: .roomyx/config.json in the project.") @Nullable
        Path config) {
    public Path file(CommandEnvironment environment) {
        return config != null ? config : environment.project().config();
    }
}
