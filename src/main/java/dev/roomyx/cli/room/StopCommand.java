package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunService;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;

/** {@code room stop}. */
public final class StopCommand {
    private final CommandEnvironment environment;

    StopCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "stop"},
            description = "Stop a room's run, wherever it runs.",
            help = "It keeps the replies that are in, and returns once the run has ended. The room can be continued.")
    void stop(@Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log, RegistryFlag registry) {
        RoomService rooms = registry.orWhereAskRegisters(environment).rooms(environment);
        Room room = environment.open(rooms, log);
        if (new RunService(rooms, new LogFolder(environment), RunEnvironment.of(environment)).stop(room)) {
            environment.print("Stopped " + room.id() + ". `roomyx "
                    + RunFormat.of(room.log()).command() + " --continue --log " + room.id() + "` lets it go on.");
        } else {
            environment.print("The room " + room.id() + " is not running.");
        }
    }
}
