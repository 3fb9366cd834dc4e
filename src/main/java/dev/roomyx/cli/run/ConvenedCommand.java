package dev.roomyx.cli.run;

import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.run.PreparedRun;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.time.Duration;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;

/** A hidden command, which is the process that {@link DetachedLauncher} starts. It holds a room's run as its stored spec says. */
public final class ConvenedCommand {
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(1);

    private final CommandEnvironment environment;

    ConvenedCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(name = "convened", description = "Hold the run that is stored for a convened room.", hidden = true)
    void convened(
            @Argument(index = 0, description = "The room's id.") String id, HttpFlags http, RegistryFlag registry) {
        RoomService rooms = registry.rooms(environment);
        ConvenedRoom convened = rooms.workspace().convened().find(id);
        OsLock lock = convened == null ? null : OsLock.tryAcquire(convened.lock(), LOCK_PATIENCE);
        if (convened == null || lock == null) {
            throw new RoomyxException("The room " + id + " was not convened, or is running already.");
        }
        try (lock) {
            holdRecordingFailure(convened, rooms, http);
        }
    }

    private void holdRecordingFailure(ConvenedRoom convened, RoomService rooms, HttpFlags http) {
        try {
            Room room = rooms.open(convened.log());
            PreparedRun run =
                    RunCommands.service(environment, rooms).takeOver(room, DetachedLauncher.takeTask(convened));
            environment.note(ForegroundLauncher.guarded(environment, rooms, http, false)
                    .launch(run)
                    .hold()
                    .sentence());
            RoomResult.of(room.log()).saveReport(environment.clock());
        } catch (RuntimeException e) {
            convened.recordFailure(e);
            throw e;
        }
    }
}
