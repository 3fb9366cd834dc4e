package dev.roomyx.run.history;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.git.GitExcludes;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ConvenedRooms;
import dev.roomyx.report.ReportFile;
import dev.roomyx.run.PrivateRoomFiles;
import dev.roomyx.run.RoomIndex;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes a room: its log, the files beside it, and its entries in the registries, their histories, the index and git's excludes. */
public final class RoomDeleter {
    /** Follows the name of a log or a side file in the names of its backups and temporary copies. */
    private static final String COPY_SUFFIX = "(\\.(bak|torn)-\\d{4}-[\\dTZ-]+)?(\\.tmp-\\p{XDigit}+)?";

    private final KnownRoom room;
    private final Workspace workspace;
    private final RoomLog log;
    private final RoomIndex index;
    private final GitExcludes excludes;

    /** Prepares to delete the room with this log, which may be gone already. */
    public RoomDeleter(Path log, RoomFinder finder, CommandEnvironment environment) {
        this.room = finder.describe(log);
        this.workspace = finder.workspace().withRegistry(room.registry());
        this.log = workspace.logs().open(room.log());
        this.index = new RoomIndex(environment.home());
        this.excludes = new GitExcludes(new Git(environment.variables()));
    }

    public KnownRoom room() {
        return room;
    }

    /**
     * Checks that the room may be deleted.
     *
     * @throws RoomyxException if it is running or being served, or if the file is no room's log
     */
    public void check() {
        convenedRooms().forEach(convened -> convened.awaitWindUp(log));
        if (log.hasDispatcher() || convenedRooms().stream().anyMatch(ConvenedRoom::isRunning)) {
            throw new RoomyxException(
                    "The room is running. `roomyx room stop " + room.id() + "` stops it, and then it can be deleted.");
        }
        if (OsLock.isHeld(SidecarFile.SERVE.of(log.path()))
                || workspace.registry().serverOf(log.path()) != null) {
            throw new RoomyxException(
                    "The room is being served. End its server, which `roomyx rooms list` shows, and then it can be deleted.");
        }
        boolean isOnlyListed = !room.logExists() && !room.ids().isEmpty();
        if (!room.hasTrustedPath() && !isOnlyListed) {
            log.snapshot().close();
        }
    }

    /** Returns the log and the files and folders beside it that belong to the room, as far as they exist. */
    public List<Path> files() {
        if (!room.logExists() && !room.hasTrustedPath()) {
            return List.of();
        }
        Set<Path> files = new LinkedHashSet<>();
        for (Path name : names()) {
            Pattern ownName = ownFileNames(name);
            Stream.of(requireNonNullElse(FileNames.directoryOf(name).toFile().list(), new String[0]))
                    .sorted()
                    .map(name::resolveSibling)
                    .filter(file ->
                            ownName.matcher(file.getFileName().toString()).matches()
                                    || ReportFile.isReportOf(name, file))
                    .forEach(files::add);
        }
        return List.copyOf(files);
    }

    private static Pattern ownFileNames(Path log) {
        String sidecars = Stream.of(SidecarFile.values())
                .map(sidecar -> Pattern.quote(sidecar.suffix()))
                .collect(Collectors.joining("|"));
        String file = Pattern.quote(log.getFileName().toString()) + "(" + sidecars + ")?";
        return Pattern.compile(file + COPY_SUFFIX + "|\\." + file + "\\.mutex");
    }

    /** Returns the real path of the log, and those of the links to it. */
    private Set<Path> names() {
        Set<Path> names = new LinkedHashSet<>(List.of(FileNames.realEvenIfGone(room.log())));
        room.names()
                .forEach(name ->
                        names.add(FileNames.real(FileNames.directoryOf(name)).resolve(name.getFileName())));
        return names;
    }

    /**
     * Deletes the room. The entries by which it is found go last, so a deletion that fails half-way can be repeated.
     *
     * @throws RoomyxException if {@link #check} fails, a dispatcher holds a claim, or a file cannot be deleted
     */
    public void delete() {
        check();
        Set<Path> names = names();
        Set<Path> files = new LinkedHashSet<>(files());
        if (!files.isEmpty()) {
            if (isReadable()) {
                workspace.guard().delete(log);
            }
            for (Path name : names) {
                new ChildProcessLedger(SidecarFile.CHILDREN.of(name)).endAll();
                files.add(OsLock.mutexOf(name));
            }
        }
        files.stream()
                .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .forEach(FileNames::deleteTree);
        names.forEach(name -> excludes.remove(PrivateRoomFiles.of(name)));
        convenedRooms().forEach(convened -> FileNames.deleteTree(convened.folder()));
        room.registries()
                .forEach(registry -> workspace.withRegistry(registry).registry().forget(room.names()));
        room.ids().forEach(index::remove);
    }

    private boolean isReadable() {
        try {
            log.snapshot().close();
            return true;
        } catch (RoomyxException goneOrDamaged) {
            return false;
        }
    }

    private List<ConvenedRoom> convenedRooms() {
        return room.registries().stream()
                .flatMap(registry -> new ConvenedRooms(registry).all().stream())
                .filter(convened -> room.names().contains(convened.log()))
                .toList();
    }
}
