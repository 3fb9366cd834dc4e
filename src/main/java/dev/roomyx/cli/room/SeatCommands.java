package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.run.OutsideSeatClient;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code seat next} and {@code seat reply}, with which a person or an agent plays an outside seat. */
public final class SeatCommands {
    private static final String SEAT = "The seat's id, as in --seat <id>=outside.";
    private static final int REPLY_LIMIT_MIB = 1;
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final CommandEnvironment environment;

    SeatCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"seat", "next"},
            description = "Wait for an outside seat's turn, and print it as JSON.",
            help =
                    "An outside seat is one that --seat <id>=outside has left to you. With no turn due it prints the room's state, in which turn is null. Ask again until ended is true.")
    void next(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Argument(index = 1, description = SEAT) String id,
            @Option(description = "Seconds to wait, from 0 to 86400. Default: 25.") @Nullable Double timeout,
            RegistryFlag registry) {
        Poller poller = new Poller(ReadCommands.waitingTime(timeout), POLL_INTERVAL);
        // The run may have been started a moment ago, in another terminal.
        poller.await(() -> Files.exists(log));
        OutsideSeatClient seat = new OutsideSeatClient(registry.open(environment, log), id);
        environment.printJson(seat.next(poller.remaining()));
    }

    @Command(
            name = {"seat", "reply"},
            description = "Hand in an outside seat's reply, from stdin.",
            help =
                    "A faulty reply is refused with the reason, and the turn stays open. Sending a reply twice is harmless.")
    void reply(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Argument(index = 1, description = SEAT) String id,
            @Option(required = true, description = "The turn, as seat next printed it.") String turn,
            RegistryFlag registry) {
        OutsideSeatClient seat = new OutsideSeatClient(registry.open(environment, log), id);
        environment.printJson(seat.reply(turn, environment.readStdin(REPLY_LIMIT_MIB)));
    }
}
