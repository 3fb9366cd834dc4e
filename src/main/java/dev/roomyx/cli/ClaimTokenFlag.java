package dev.roomyx.cli;

import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flag of every command that appends. */
record ClaimTokenFlag(
        @Option(description = "The token of your claim. Default: ROOMYX_DISPATCHER.") @Nullable
        String as) {
    @Nullable
    String token(CommandEnvironment invocation) {
        return as != null ? as : invocation.variable("ROOMYX_DISPATCHER");
    }
}
