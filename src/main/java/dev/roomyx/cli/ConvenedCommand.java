package dev.roomyx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.run.launch.LaunchRequest;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;

/** A hidden command, which is the background process of a room that an agent or a page has started. */
final class ConvenedCommand {
    private static final int REQUEST_LIMIT_MIB = 16;
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(1);

    private final CommandEnvironment environment;

    ConvenedCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(name = "convened", description = "Run the request on stdin for a convened room.", hidden = true)
    int convened(@Argument(index = 0, description = "The room's id.") String id, RegistryFlag registry) {
        ConvenedRoom room = registry.workspace(environment).convened().find(id);
        OsLock lock = room == null ? null : OsLock.tryAcquire(room.lock(), LOCK_PATIENCE);
        if (room == null || lock == null) {
            throw new RoomyxException("The room " + id + " was not convened, or is running already.");
        }
        try (lock) {
            LaunchRequest request = LaunchRequest.fromJson(Json.parseObject(environment.readStdin(REQUEST_LIMIT_MIB)));
            FileNames.delete(room.request());
            return runRecordingFailure(request, room);
        }
    }

    private int runRecordingFailure(LaunchRequest request, ConvenedRoom room) {
        CommandEnvironment withInput = new CommandEnvironment(
                environment.workingDirectory(),
                environment.home(),
                environment.variables(),
                environment.clock(),
                new ByteArrayInputStream(request.stdin().getBytes(UTF_8)),
                environment.out(),
                environment.err(),
                false);
        try {
            return new CommandLine(withInput).dispatch(request.arguments());
        } catch (RuntimeException e) {
            AtomicFile.at(room.failure()).write(e instanceof RoomyxException known ? known.getMessage() : e.toString());
            throw e;
        } finally {
            environment.out().flush();
        }
    }
}
