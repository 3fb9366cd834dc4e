package dev.roomyx.run.launch;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Machine;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.RoomLog;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.git.GitExcludes;
import dev.roomyx.platform.process.DetachedProcess;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ConvenedRooms;
import dev.roomyx.run.PreparedRun;
import dev.roomyx.run.RunLauncher;
import dev.roomyx.run.RunTask;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Launches each run in a process of its own, which outlives the caller. It keeps the number of those in a project within a limit. */
public final class DetachedLauncher implements RunLauncher<Room> {
    private static final int MAX_RUNNING = 4;
    private static final int OUTPUT_LIMIT_MIB = 16;
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    /** With the wait for other starts, this stays below the minute after which agents give up on a call. */
    private static final Duration START_PATIENCE = Duration.ofSeconds(25);

    private final Workspace workspace;
    private final Machine machine;
    private final Map<String, String> variables;

    /**
     * Prepares to start processes in the machine's working directory.
     *
     * @param variables the environment of those processes, with the keys of their agents
     */
    public DetachedLauncher(Workspace workspace, Machine machine, Map<String, String> variables) {
        this.workspace = workspace;
        this.machine = machine;
        this.variables = variables;
    }

    @Override
    public void checkReady() {
        List<String> running = workspace.convened().all().stream()
                .filter(ConvenedRoom::isRunning)
                .map(ConvenedRoom::id)
                .sorted()
                .toList();
        if (running.size() >= MAX_RUNNING) {
            throw new RoomyxException("At most " + MAX_RUNNING + " convened rooms run at once, and these are running: "
                    + String.join(", ", running) + ". Wait for the answer of one, and then try again.");
        }
    }

    /** Returns once the process has taken the room or has ended well, so that a run that cannot start fails here. */
    @Override
    public Room launch(PreparedRun run) {
        Room room = run.room();
        ConvenedRooms convenedRooms = room.workspace().convened();
        // The folder is private, since a review's progress quotes its findings.
        FileNames.createPrivateFolder(convenedRooms.folder());
        new GitExcludes(new Git(variables)).add(convenedRooms.folder());
        ConvenedRoom convened = convenedRooms.add(room.id(), room.log().path());
        run.storeSpec();
        write(
                convened.request(),
                new JsonObject().put("task", run.task().word()).toString());
        write(convened.output(), "");
        write(convened.errors(), "");

        List<String> arguments = List.of(
                "convened",
                convened.id(),
                "--registry=" + room.workspace().registry().file());
        BooleanSupplier isAlive = new DetachedProcess(
                        machine.launch(),
                        arguments,
                        machine.workingDirectory(),
                        variables,
                        convened.output(),
                        convened.errors())
                .start();
        awaitStart(convened, room.log(), isAlive);
        return room;
    }

    private static void write(Path file, String text) {
        AtomicFile.at(file).ownerOnly().disposable().write(text);
    }

    /** Returns what the process of a room is to do, and removes the request, which shows that the process has started. */
    public static RunTask takeTask(ConvenedRoom convened) {
        RunTask task = JsonFile.read(
                convened.request(), "request", json -> Keyword.parse(RunTask.values(), json.string("task"), "task"));
        if (task == null) {
            throw new RoomyxException("No run is requested for the room " + convened.id() + ".");
        }
        FileNames.delete(convened.request());
        return task;
    }

    private static void awaitStart(ConvenedRoom convened, RoomLog log, BooleanSupplier isAlive) {
        Poller poller = new Poller(START_PATIENCE, POLL_INTERVAL);
        while (isAlive.getAsBoolean()) {
            if ((convened.isRunning() && log.hasDispatcher()) || !poller.pause()) {
                return;
            }
        }
        String failure = convened.readFailure();
        if (failure != null) {
            throw new RoomyxException(failure.strip());
        }
        if (Files.exists(convened.request())) {
            RoomyxException neverStarted = new RoomyxException(("roomyx could not start a process for the room. "
                            + Utf8.read(convened.errors(), OUTPUT_LIMIT_MIB).strip())
                    .strip());
            convened.recordFailure(neverStarted);
            throw neverStarted;
        }
    }
}
