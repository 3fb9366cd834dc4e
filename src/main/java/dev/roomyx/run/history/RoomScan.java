package dev.roomyx.run.history;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RoomIndex;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rooms from the files that list them, and opens no log. A log that has several names gives one room. A file that
 * cannot be read is passed over, so that it hides no room that another file lists.
 */
final class RoomScan {
    private final Workspace workspace;
    private final Map<Path, KnownRoom> byRealPath = new LinkedHashMap<>();
    private final Map<Path, Path> realPaths = new HashMap<>();
    private final Map<Path, KnownRoom> byFormerPath = new HashMap<>();
    private final Set<Path> scannedRegistries = new HashSet<>();

    RoomScan(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Adds rooms of the index. Add the registries first, since they tell which logs have moved. */
    RoomScan addIndexed(List<RoomIndex.Entry> entries) {
        for (RoomIndex.Entry entry : entries) {
            KnownRoom moved = byFormerPath.get(entry.log());
            if (moved != null) {
                moved.addFormerId(entry.id());
            } else {
                add(entry.registry(), entry.log()).add(entry);
            }
        }
        return this;
    }

    /** Adds the rooms that a registry serves, has convened or has in its history, and those in its folder of logs. */
    RoomScan addRegistry(Path file) {
        if (!scannedRegistries.add(file)) {
            return this;
        }
        Workspace project = workspace.withRegistry(file);
        logsBeside(file).forEach(log -> add(file, log));
        forEachReadable(
                project.registry()::entries, entry -> add(file, entry.log()).add(entry));
        forEachReadable(
                project.convened()::all,
                room -> addEvenIfMoved(file, room.log()).add(room));
        forEachReadable(
                () -> project.registry().history().rooms(),
                room -> addEvenIfMoved(file, Path.of(room.logPath())).add(room));
        return this;
    }

    /** Adds the room that a registry has as served under this id, if there is one. */
    RoomScan addServed(Path file, String id) {
        forEachReadable(workspace.withRegistry(file).registry()::entries, entry -> {
            if (entry.id().equals(id)) {
                add(file, entry.log()).add(entry);
            }
        });
        return this;
    }

    /** A link in the folder is not followed, since it may have come with a cloned repository. */
    private static List<Path> logsBeside(Path registry) {
        Path folder = LogFolder.beside(registry);
        String[] names =
                registry.endsWith("rooms/registry.json") ? folder.toFile().list() : null;
        return Stream.of(requireNonNullElse(names, new String[0]))
                .filter(name -> name.endsWith(".jsonl"))
                .map(folder::resolve)
                .filter(log -> Files.isRegularFile(log, LinkOption.NOFOLLOW_LINKS))
                .toList();
    }

    private static <T> void forEachReadable(Supplier<List<T>> source, Consumer<T> action) {
        try {
            for (T item : source.get()) {
                try {
                    action.accept(item);
                } catch (InvalidPathException noPath) {
                    // This entry names no file.
                }
            }
        } catch (RoomyxException | InvalidPathException damaged) {
            // A command that needs this file reports the damage.
        }
    }

    /** Adds a log as one of a registry's, and returns its room. */
    KnownRoom add(Path registry, Path log) {
        Path real = realPaths.computeIfAbsent(log, FileNames::realEvenIfGone);
        return byRealPath.computeIfAbsent(real, key -> new KnownRoom(log)).listedIn(registry, log);
    }

    /** Like {@link #add}, and recognises a log that has moved with its project's folder. */
    private KnownRoom addEvenIfMoved(Path registry, Path log) {
        if (Files.exists(log) || !FileNames.directoryOf(log).endsWith(".roomyx/rooms/logs")) {
            return add(registry, log);
        }
        KnownRoom moved = roomOf(LogFolder.beside(registry).resolve(log.getFileName()));
        if (moved == null) {
            return add(registry, log);
        }
        byFormerPath.put(log, moved);
        return moved.listedIn(registry, log);
    }

    /** Returns the room with this log under any of its names, or {@code null} if it was not found. */
    @Nullable
    KnownRoom roomOf(Path log) {
        return byRealPath.get(FileNames.realEvenIfGone(log));
    }

    List<KnownRoom> rooms() {
        return List.copyOf(byRealPath.values());
    }
}
