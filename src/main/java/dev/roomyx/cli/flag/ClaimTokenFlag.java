package dev.roomyx.cli.flag;

import dev.roomyx.workspace.CommandEnvironment;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flag of every command that appends. */
public record ClaimTokenFlag(
        @Option(description = "The token that `room claim` printed. Default: the variable ROOMYX_DISPATCHER.") @Nullable
        String as) {
    public @Nullable String token(CommandEnvironment environment) {
        return as != null ? as : environment.variable("ROOMYX_DISPATCHER");
    }
}
