package dev.roomyx.agent;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lists child processes in a file, so that after {@code kill -9} the next start can end those that are still running. A
 * pid alone could be another process's by then, so the time of its start must match too.
 */
public final class ChildProcessLedger {
    private static final int FORMAT = 1;
    private static final long CLOCK_SLACK_MILLIS = 1_000;

    private record Child(long pid, long startedAt) implements ToJson {
        Optional<ProcessHandle> ifAlive() {
            return ProcessHandle.of(pid)
                    .filter(process -> Math.abs(startOf(process) - startedAt) <= CLOCK_SLACK_MILLIS && startedAt > 0);
        }

        @Override
        public JsonObject toJson() {
            return new JsonObject().put("pid", pid).put("started_at", startedAt);
        }
    }

    private final Path file;
    private final List<Child> own = new ArrayList<>();

    public ChildProcessLedger(Path file) {
        this.file = file;
    }

    private static long startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    /**
     * Adds a process to the file.
     *
     * @throws RoomyxException if the file cannot be written. The process is then ended, since nobody could find it
     *     later.
     */
    public synchronized void track(ProcessHandle process) {
        own.removeIf(child -> child.ifAlive().isEmpty());
        own.add(new Child(process.pid(), startOf(process)));
        try {
            AtomicFile.at(file)
                    .disposable()
                    .write(Json.toBytes(new JsonObject().put("version", FORMAT).put("children", own)));
        } catch (RoomyxException e) {
            JsonProcess.end(process);
            throw e;
        }
    }

    /**
     * Ends every listed process that still runs, and deletes the file. Call it only when no earlier owner of the file
     * can be alive.
     */
    public synchronized void endAll() {

        readChildren(file).forEach(child -> child.ifAlive().ifPresent(JsonProcess::end));
        FileNames.delete(file);
    }

    /** Ends the processes that this instance tracked, and deletes the file unless a successor has written its own. */
    public synchronized void endOwn() {
        own.forEach(child -> child.ifAlive().ifPresent(JsonProcess::end));
        if (readChildren(file).equals(own)) {
            FileNames.delete(file);
        }
    }

    private static List<Child> readChildren(Path file) {
        try {
            return requireNonNullElse(
                    JsonFile.read(file, "list of processes", ChildProcessLedger::childrenIn), List.of());
        } catch (RoomyxException unreadable) {
            // The file is not forced to disk, so a power cut can damage it. That has ended the processes too.
            return List.of();
        }
    }

    private static List<Child> childrenIn(JsonObject json) {
        return JsonFile.requireVersion(json, "version", FORMAT)
                .list("children", child -> new Child(child.integer("pid", 1), child.integer("started_at", 0)));
    }
}
