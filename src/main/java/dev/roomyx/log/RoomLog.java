package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.files.SharedLock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A handle on one room's log, from {@link RoomLogService}. Read it through {@link #snapshot} and write it through
 * {@link #lock}.
 *
 * <p>It remembers how far it has read, so each snapshot costs only what was appended since the last. It holds no open
 * file, and any number of threads may share it.
 */
public final class RoomLog {

    private final Path path;
    private final RoomLogService service;
    private @Nullable LogIndex index;

    RoomLog(Path path, RoomLogService service) {
        this.path = path;
        this.service = service;
    }

    /** Returns the absolute path, with symlinks unresolved. */
    public Path path() {
        return path;
    }

    /**
     * Returns the log as it is at this moment. Close it after use.
     *
     * @throws RoomyxException if the file is missing, cannot be read or is no room log
     */
    public synchronized LogSnapshot snapshot() {
        try {
            FileStamp stamp = FileStamp.of(path);
            FileChannel channel = FileChannel.open(path);
            try {
                index = refresh(new LogIndexer(path, channel, stamp), stamp.size());
                return new LogSnapshot(path, channel, index);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (NoSuchFileException e) {
            throw new RoomyxException("There is no room log at " + path + ". `roomyx room new` creates one.", e);
        } catch (IOException e) {
            throw RoomyxException.cannot("read", path, e);
        }
    }

    private LogIndex refresh(LogIndexer indexer, long size) throws IOException {
        LogIndex known = index != null ? index : IndexFile.load(path, size);
        if (known != null && indexer.stillMatches(known)) {
            LogIndex extended = indexer.extend(known);
            IndexFile.save(path, extended, extended.length - known.length);
            return extended;
        }
        LogIndex rebuilt = indexer.build();
        IndexFile.save(path, rebuilt, rebuilt.length);
        return rebuilt;
    }

    /**
     * Returns the goal and roster at this moment.
     *
     * @throws RoomyxException for the reasons of {@link #snapshot}
     */
    public RoomState state() {
        try (LogSnapshot snapshot = snapshot()) {
            return snapshot.state();
        }
    }

    /**
     * Takes the log's lock, which excludes every other writer until the result is closed. This does not ask whether a
     * dispatcher has the room; {@link dev.roomyx.writer.WriterGuard#lock} does.
     *
     * @throws RoomyxException if the file is no room log, or another writer keeps it locked for five seconds
     */
    public LogWriter lock() {
        // Reading first refuses a file that is no log, and keeps a long first read out of the lock.
        snapshot().close();
        return new LogWriter(this, service, SharedLock.acquire(path));
    }

    /** Returns whether a running roomyx process, this one included, has attached a dispatcher to this log. */
    public boolean hasDispatcher() {
        return OsLock.isHeld(SidecarFile.RUN.of(path));
    }
}
