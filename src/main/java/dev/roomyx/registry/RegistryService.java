package dev.roomyx.registry;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.platform.files.SharedLock;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.text.Timestamps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a project's registry of served rooms and its history of closed ones, both shared with the npm package. Any
 * number of threads and processes may use them at once.
 *
 * <p>The registry is replaced atomically under its lock, which is never held across a probe. If it cannot be read, the
 * methods that need it throw {@link RoomyxException}, and it is never overwritten.
 */
public final class RegistryService {
    private static final int SCHEMA_VERSION = 1;

    private final Path file;
    private final RoomLogService logs;
    private final RoomProbe probe;
    private final Clock clock;

    /**
     * Creates the service. It reads no file yet.
     *
     * @param file the registry, which need not exist. The history lies beside it.
     * @param logs reads a room's log, to summarize it for the history
     * @param probe asks a registered server whether it is there
     * @param clock gives the times at which rooms start and close
     */
    public RegistryService(Path file, RoomLogService logs, RoomProbe probe, Clock clock) {
        this.file = file;
        this.logs = logs;
        this.probe = probe;
        this.clock = clock;
    }

    /** Returns the path of the registry. */
    public Path file() {
        return file;
    }

    /** Writes an empty registry where there is none. */
    public void createIfMissing() {
        if (!Files.exists(file)) {
            update(rooms -> {});
        }
    }

    /** Returns every entry, whether or not its server still runs. */
    public List<RoomEntry> entries() {
        return requireNonNullElse(JsonFile.read(file, "registry", RegistryService::entriesIn), List.of());
    }

    private static List<RoomEntry> entriesIn(JsonObject json) {
        return JsonFile.requireVersion(json, "schemaVersion", SCHEMA_VERSION).list("rooms", RoomEntry::fromJson);
    }

    /**
     * Probes the registered servers in parallel, and changes nothing. Those that answer come first. A room is left out
     * as gone if its process has ended, or its port now serves another log.
     */
    public List<Sighting> survey() {
        return survey(entries());
    }

    /** Like {@link #survey()}, and moves the rooms that are gone to the history. */
    public List<Sighting> prune() {
        List<RoomEntry> entries = entries();
        List<Sighting> present = survey(entries);
        Set<String> ids = present.stream().map(room -> room.entry().id()).collect(Collectors.toSet());
        entries.stream().filter(entry -> !ids.contains(entry.id())).forEach(this::close);
        return present;
    }

    private List<Sighting> survey(List<RoomEntry> entries) {
        List<CompletableFuture<Sighting>> probes = entries.stream()
                .filter(RoomEntry::mayBeRunning)
                .map(this::startProbe)
                .toList();
        return probes.stream()
                .map(CompletableFuture::join)
                .filter(room -> !room.servesAnotherLog())
                .sorted(Comparator.comparing(room -> !room.isConfirmed()))
                .toList();
    }

    private CompletableFuture<Sighting> startProbe(RoomEntry entry) {
        return CompletableFuture.supplyAsync(
                () -> new Sighting(entry, probe.ask(entry)), task -> DaemonThreads.start("probe", task));
    }

    /** Returns the entries for a log, under any of its names, whose servers may still run. This sends no probe. */
    public List<RoomEntry> entriesFor(Path log) {
        List<RoomEntry> found = new ArrayList<>();
        for (RoomEntry entry : entries()) {
            if (isFor(log, entry) && entry.mayBeRunning()) {
                found.add(entry);
            }
        }
        return found;
    }

    private static boolean isFor(Path log, RoomEntry entry) {
        return FileNames.real(entry.log()).equals(FileNames.real(log));
    }

    /** Probes the servers of a log, and returns one that answers before any other, or {@code null} if there is none. */
    public @Nullable Sighting serverOf(Path log) {
        List<RoomEntry> entries = entriesFor(log);
        return entries.isEmpty() ? null : survey(entries).stream().findFirst().orElse(null);
    }

    /**
     * Adds this process as the server of a log, and returns the new entry. The caller must have made sure that no other
     * server has the log: earlier entries for it are moved to the history.
     */
    public RoomEntry register(Path log, int port) {
        entries().stream().filter(entry -> isFor(log, entry)).forEach(this::close);
        String id =
                Files.exists(SidecarFile.SEATS.of(log)) ? RoomIds.of(log, new ConvenedRooms(file)) : RoomEntry.newId();
        RoomEntry entry =
                new RoomEntry(id, port, log.toString(), ProcessHandle.current().pid(), Timestamps.now(clock));
        update(rooms -> rooms.add(entry));
        return entry;
    }

    /** Moves a room from the registry to the history, unless someone else has done so. */
    public void close(RoomEntry entry) {
        ClosedRoom summary = summarize(entry);
        update(rooms -> {
            if (rooms.removeIf(room -> room.id().equals(entry.id()) && room.pid() == entry.pid())) {
                History.append(historyFile(), summary);
            }
        });
    }

    /** Adds a room whose run has ended to the history, under the id that it keeps. The run need not have had a server. */
    public void addToHistory(Path log, String startedAt) {
        ClosedRoom summary =
                summarize(new RoomEntry(RoomIds.of(log, new ConvenedRooms(file)), 0, log.toString(), 0, startedAt));
        try (SharedLock lock = SharedLock.acquireCreatingDirectories(file)) {
            History.append(historyFile(), summary);
        }
    }

    /** Removes every entry for a log from the registry and the history. {@code names} are the paths under which they have it. */
    public void forget(Set<Path> names) {
        if (entries().stream().anyMatch(entry -> names.contains(entry.log()))) {
            update(rooms -> rooms.removeIf(entry -> names.contains(entry.log())));
        }
        if (Files.exists(historyFile())) {
            try (SharedLock lock = SharedLock.acquire(file)) {
                History.remove(historyFile(), names);
            }
        }
    }

    private ClosedRoom summarize(RoomEntry entry) {
        String now = Timestamps.now(clock);
        try (LogSnapshot log = logs.open(entry.log()).snapshot()) {
            return new ClosedRoom(
                    entry.id(),
                    entry.logPath(),
                    entry.startedAt(),
                    now,
                    log.state().goal().statement(),
                    log.state().roster().size(),
                    log.messageCount());
        } catch (RoomyxException unreadable) {
            return new ClosedRoom(entry.id(), entry.logPath(), entry.startedAt(), now, "", 0, 0);
        }
    }

    /**
     * Returns the rooms that have closed.
     *
     * @throws RoomyxException if the history exists and cannot be read
     */
    public History history() {
        return History.read(historyFile());
    }

    private Path historyFile() {
        return file.resolveSibling("history.jsonl");
    }

    private void update(Consumer<List<RoomEntry>> change) {
        try (SharedLock lock = SharedLock.acquireCreatingDirectories(file)) {
            List<RoomEntry> rooms = new ArrayList<>(entries());
            change.accept(rooms);
            JsonObject json =
                    new JsonObject().put("schemaVersion", SCHEMA_VERSION).put("rooms", rooms);
            AtomicFile.at(FileNames.real(file)).write(Json.pretty(json));
        }
    }
}
