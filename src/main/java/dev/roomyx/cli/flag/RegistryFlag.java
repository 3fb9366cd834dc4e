package dev.roomyx.cli.flag;

import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flag of every command that consults the registry. */
public record RegistryFlag(
        @Option(description = "The registry file. Default: the project's.") @Nullable
        Path registry) {
    public Workspace workspace(CommandEnvironment environment) {
        return environment.workspace(registry);
    }
}
