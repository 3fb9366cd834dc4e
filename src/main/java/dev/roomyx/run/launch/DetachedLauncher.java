package dev.roomyx.run.launch;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Machine;
import dev.roomyx.json.Json;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.git.GitExcludes;
import dev.roomyx.platform.process.DetachedProcess;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ConvenedRooms;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Starts the process of a convened room, and keeps the number of those in a project within the limit. */
final class DetachedLauncher {
    private static final int MAX_RUNNING = 4;
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    /** The two together stay below the minute after which agents give up on a call. */
    private static final Duration QUEUE_PATIENCE = Duration.ofSeconds(30);

    private static final Duration START_PATIENCE = Duration.ofSeconds(25);

    private final RoomService rooms;
    private final ConvenedRooms convened;
    private final Machine machine;
    private final Map<String, String> variables;

    DetachedLauncher(RoomService rooms, Machine machine, Map<String, String> variables) {
        this.rooms = rooms;
        this.convened = rooms.workspace().convened();
        this.machine = machine;
        this.variables = variables;
    }

    /**
     * Returns once the process has taken the room, or has ended well, so that a command that is refused fails here.
     *
     * @throws RoomyxException if too many rooms are running, or the command fails at its start
     */
    ConvenedRoom launch(String id, Path log, LaunchRequest request) {
        protectFolder();
        // Every server of the project takes this lock, so no two can both find the last place free.
        try (OsLock oneAtATime = OsLock.tryAcquire(OsLock.mutexOf(convened.folder()), QUEUE_PATIENCE)) {
            if (oneAtATime == null) {
                throw new RoomyxException("Other rooms are still starting. Try again.");
            }
            requireFreePlace(id);
            ConvenedRoom room = convened.add(id, log);
            FileNames.delete(room.failure());
            if (request.arguments().contains("--quick")) {
                AtomicFile.at(quickMarker(room)).write("");
            } else {
                FileNames.delete(quickMarker(room));
            }
            AtomicFile.at(room.request()).ownerOnly().disposable().write(Json.toBytes(request));
            Stream.of(room.output(), room.errors())
                    .forEach(
                            file -> AtomicFile.at(file).ownerOnly().disposable().write(""));
            awaitStart(room, start(room));
            return room;
        }
    }

    /** Keeps the rooms' folders private, since a request holds context and a review's output holds source. */
    private void protectFolder() {
        if (convened.folder().startsWith(ProjectLayout.in(machine.home()).directory())) {
            ProjectLayout.privateIn(machine.home());
        }
        FileNames.createPrivateFolder(convened.folder());
        new GitExcludes(new Git(variables)).add(convened.folder());
    }

    /** Whether the room's latest run was a quick one. Its log does not say, since either format can go on from it. */
    boolean isQuick(String id) {
        ConvenedRoom room = convened.find(id);
        return room != null && Files.exists(quickMarker(room));
    }

    private static Path quickMarker(ConvenedRoom room) {
        return room.folder().resolve("quick");
    }

    private void requireFreePlace(String id) {
        List<String> running = convened.all().stream()
                .filter(ConvenedRoom::isRunning)
                .map(ConvenedRoom::id)
                .sorted()
                .toList();
        if (running.contains(id)) {
            throw new RoomyxException(
                    "The room " + id + " has just been started again. Wait for its answer, and then ask.");
        }
        if (running.size() >= MAX_RUNNING) {
            throw new RoomyxException("At most " + MAX_RUNNING + " convened rooms run at once, and these are running: "
                    + String.join(", ", running) + ". Wait for the answer of one, and then try again.");
        }
    }

    private BooleanSupplier start(ConvenedRoom room) {
        List<String> arguments = List.of(
                "convened",
                room.id(),
                "--registry=" + rooms.workspace().registry().file());
        return new DetachedProcess(
                        machine.launch(),
                        arguments,
                        machine.workingDirectory(),
                        variables,
                        room.request(),
                        room.output(),
                        room.errors())
                .start();
    }

    private void awaitStart(ConvenedRoom room, BooleanSupplier isAlive) {
        Poller poller = new Poller(START_PATIENCE, POLL_INTERVAL);
        while (isAlive.getAsBoolean()) {
            if (hasTakenTheRoom(room) || !poller.pause()) {
                return;
            }
        }
        boolean neverRan = Files.exists(room.request());
        if (neverRan || Files.exists(room.failure())) {
            String cause =
                    Utf8.read(neverRan ? room.errors() : room.failure(), 1).strip();
            if (!Files.exists(room.log())) {
                FileNames.deleteTree(room.folder());
            }
            throw new RoomyxException(neverRan ? "roomyx could not start a process for the room: " + cause : cause);
        }
    }

    private boolean hasTakenTheRoom(ConvenedRoom room) {
        return room.isRunning()
                && Files.exists(room.log())
                && rooms.open(room.log()).log().hasDispatcher();
    }
}
