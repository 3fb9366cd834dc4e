package dev.roomyx.registry;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The files of a room that an agent or a page has started, and that a process of its own holds in the background.
 *
 * @param id the room's id, which it keeps however often it is served
 * @param folder holds the files of the last process that was started for it
 */
public record ConvenedRoom(String id, Path log, Path folder) {
    private static final Duration WIND_UP_PATIENCE = Duration.ofSeconds(20);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final int FAILURE_LIMIT_MIB = 16;

    /** What the process is to do. It is removed once the process has started. */
    public Path request() {
        return folder.resolve("request.json");
    }

    /** The process's stdout. */
    public Path output() {
        return folder.resolve("stdout");
    }

    /** The process's stderr, which has the progress. */
    public Path errors() {
        return folder.resolve("stderr");
    }

    /** The error with which the process has ended, if it has. */
    public Path failure() {
        return folder.resolve("failure");
    }

    /** The process keeps this file locked for as long as it runs. */
    public Path lock() {
        return folder.resolve("lock");
    }

    public boolean isRunning() {
        return OsLock.isHeld(lock());
    }

    /** Returns the error with which the process has ended, or {@code null} if it has left none. */
    public @Nullable String readFailure() {
        return Files.exists(failure()) ? Utf8.read(failure(), FAILURE_LIMIT_MIB) : null;
    }

    /** Keeps the error with which a run has ended, until the room's next run is launched. */
    public void recordFailure(RuntimeException error) {
        AtomicFile.at(failure())
                .write(error instanceof RoomyxException ? requireNonNull(error.getMessage()) : error.toString());
    }

    /**
     * Waits up to 20 seconds for a process whose run has ended to exit. Until then it has left no cause of a failure, and
     * no other can serve the room. It returns at once while {@code roomLog} has a dispatcher.
     */
    public void awaitWindUp(RoomLog roomLog) {
        new Poller(WIND_UP_PATIENCE, POLL_INTERVAL).await(() -> !isRunning() || roomLog.hasDispatcher());
    }
}
