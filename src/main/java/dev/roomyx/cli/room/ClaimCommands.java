package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.ClaimTokenFlag;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.writer.WriterGuard;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/**
 * The commands {@code room claim} and {@code room release}, by which a dispatcher becomes a room's one writer and stops
 * being it.
 */
public final class ClaimCommands {
    private final CommandEnvironment environment;

    ClaimCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "claim"},
            description = "Become a room's only writer, its dispatcher, and print a token.",
            help =
                    "While the claim is held, only commands that pass the token may append. Each use renews it, and so does claiming with the token.")
    void claim(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "Seconds that the claim lasts from its last use, at least 1. Default: 900.") @Nullable
                    Long ttl,
            @Option(description = "Take the room from a writer that has died, or whose claim has lapsed.")
                    boolean takeOver,
            ClaimTokenFlag tokenFlag,
            RegistryFlag registry) {
        if (ttl != null && ttl < 1) {
            throw new RoomyxException("--ttl must be at least 1 second.");
        }
        Room room = registry.open(environment, log);
        WriterGuard guard = room.workspace().guard();
        String token = tokenFlag.token(environment);
        // A token in the environment may be left over from another room, and must not stand in the way of a new claim.
        boolean renewalRequested = tokenFlag.as() != null && !takeOver;
        boolean renew = token != null && (renewalRequested || guard.isClaimedBy(room.log(), token));
        Duration lifetime = ttl == null ? null : Duration.ofSeconds(ttl);
        environment.print(guard.claim(room.log(), renew ? token : null, lifetime, takeOver));
    }

    @Command(
            name = {"room", "release"},
            description = "End the claim that `room claim` made.")
    void release(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "End a claim whose token is lost, and say so in the log.") boolean force,
            ClaimTokenFlag tokenFlag,
            RegistryFlag registry) {
        Room room = registry.open(environment, log);
        WriterGuard guard = room.workspace().guard();
        String token = tokenFlag.token(environment);
        boolean released = true;
        if (force) {
            released = guard.forceRelease(room.log());
        } else if (token != null) {
            guard.release(room.log(), token);
        } else {
            throw new RoomyxException(
                    "Pass the claim's token with --as or ROOMYX_DISPATCHER. If it is lost, pass --force.");
        }
        environment.print((released ? "Released the claim on " : "There is no claim on ") + log + ".");
    }
}
