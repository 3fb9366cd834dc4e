package dev.roomyx.run.history;

import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.log.SidecarFile;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.RoomIds;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RoomIndex;
import dev.roomyx.run.RunSpecFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A room with all that the index, the registries and the folders of logs say of it. Its log may be gone. */
public final class KnownRoom {
    private final Path log;
    private final Set<Path> names = new LinkedHashSet<>();
    private final Set<Path> registries = new LinkedHashSet<>();
    private final Set<String> ids = new LinkedHashSet<>();
    private final List<ClosedRoom> closings = new ArrayList<>();
    private RoomIndex.@Nullable Entry indexed;
    private @Nullable String convenedId;
    private boolean served;

    KnownRoom(Path log) {
        this.log = log;
    }

    /** Records that a registry, or the folder beside it, has the room under this path. */
    KnownRoom listedIn(Path registry, Path name) {
        registries.add(registry);
        names.add(name);
        return this;
    }

    void add(RoomIndex.Entry entry) {
        indexed = entry;
        ids.add(entry.id());
    }

    /** Records an id that the room had before its log moved. */
    void addFormerId(String id) {
        ids.add(id);
    }

    void add(RoomEntry entry) {
        served |= entry.mayBeRunning();
        ids.add(entry.id());
    }

    void add(ClosedRoom closing) {
        closings.add(closing);
        ids.add(closing.id());
    }

    void add(ConvenedRoom convened) {
        if (convened.log().equals(log) || Files.exists(convened.log())) {
            convenedId = convened.id();
        }
        ids.add(convened.id());
    }

    /** Returns the path of the log, under the first name by which it was found. */
    public Path log() {
        return log;
    }

    /** Returns every path under which the log is listed. They differ where one leads through a symlink. */
    Set<Path> names() {
        return names;
    }

    /** Returns the registry that the room works with: that of its last run, or else the first that lists it. */
    public Path registry() {
        return indexed != null ? indexed.registry() : registries.iterator().next();
    }

    /** Returns every registry that lists the room. */
    Set<Path> registries() {
        return registries;
    }

    /** Returns the id that the room keeps. */
    public String id() {
        if (indexed != null) {
            return indexed.id();
        }
        return requireNonNullElseGet(convenedId, () -> RoomIds.derivedFrom(log));
    }

    /** Returns whether a file has this id for the room. A room that was only served has a new one for each time. */
    boolean isListedAs(String id) {
        return ids.contains(id);
    }

    /** Returns every id under which a file lists the room. */
    Set<String> ids() {
        return ids;
    }

    /** Returns the name of the log without {@code .jsonl}. */
    String stem() {
        return String.valueOf(log.getFileName()).replaceFirst("\\.jsonl$", "");
    }

    /** Returns the room's lines in the history, newest first. */
    List<ClosedRoom> closings() {
        return closings.stream()
                .sorted(Comparator.comparing(ClosedRoom::closedAt).reversed())
                .toList();
    }

    /** Returns the project in which the room was started, or {@code null} if that is not stored. */
    @Nullable
    Path rememberedProject() {
        Path project = indexed == null ? null : indexed.project();
        return project != null ? project : RunSpecFile.projectOf(log);
    }

    public boolean logExists() {
        return Files.isRegularFile(log);
    }

    /** Returns whether a registry has a server for the room that may still run. */
    boolean isServed() {
        return served;
    }

    /**
     * Returns whether the log is gone, so that lists must not show the room. A log that was only served is the user's own file,
     * which may have been moved, and keeps its place in the history.
     */
    public boolean isDeleted() {
        return !logExists() && (closings.isEmpty() || convenedId != null || hasHadARun() || isInAFolderOfLogs());
    }

    /** Returns whether roomyx itself has chosen or recorded the log's path. A cloned repository's history could name any file. */
    boolean hasTrustedPath() {
        return indexed != null
                || (isInAFolderOfLogs() && log.toString().endsWith(".jsonl") && !Files.isSymbolicLink(log));
    }

    /** Returns whether roomyx has seated agents in the room, as opposed to only serving its log. */
    boolean hasHadARun() {
        return indexed != null || Files.exists(SidecarFile.SEATS.of(log));
    }

    /** Returns whether the log lies in the folder of logs of one of its registries. */
    boolean isInAFolderOfLogs() {
        return registries.stream()
                .anyMatch(registry -> LogFolder.beside(registry).equals(log.getParent()));
    }
}
