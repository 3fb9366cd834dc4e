package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.SharedLock;
import dev.roomyx.text.Timestamps;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a log while holding its lock.
 *
 * <p>A batch is checked whole, written in append mode and forced to disk before {@link #append} returns.
 * If the write or the force fails, the log is cut back to where it was. If the process dies in between, the log keeps
 * some first messages of the batch and perhaps a torn line, which readers ignore and the next writer moves aside. All
 * this holds only as far as the disk honours {@code fsync}, and only among writers that take the lock.
 */
public final class LogWriter implements AutoCloseable {

    private final RoomLog log;
    private final RoomLogService service;
    private final SharedLock lock;

    LogWriter(RoomLog log, RoomLogService service, SharedLock lock) {
        this.log = log;
        this.service = service;
        this.lock = lock;
    }

    /** Returns the log that is locked. */
    public RoomLog log() {
        return log;
    }

    /**
     * Appends the drafts with consecutive seqs, or none of them.
     *
     * @return one receipt for each draft, in order
     * @throws RoomyxException if a draft is invalid, or the log cannot be written
     */
    public List<Receipt> append(List<Draft> drafts) {
        try (LogSnapshot snapshot = log.snapshot()) {
            AppendBatch batch = new AppendBatch(snapshot, Timestamps.now(service.clock()));
            List<Receipt> receipts = check(batch, drafts);
            write(snapshot, batch.chunks());
            batch.warnings().forEach(service::note);
            return receipts;
        }
    }

    private static List<Receipt> check(AppendBatch batch, List<Draft> drafts) {
        List<Receipt> receipts = new ArrayList<>();
        for (Draft draft : drafts) {
            try {
                receipts.add(batch.add(draft));
            } catch (RoomyxException e) {
                String which = drafts.size() > 1 ? "Message " + (receipts.size() + 1) + " of the batch: " : "";
                throw new RoomyxException(which + e.getMessage() + " Nothing was written.", e);
            }
        }
        try {
            batch.checkGoal();
        } catch (RoomyxException e) {
            throw new RoomyxException(e.getMessage() + " Nothing was written.", e);
        }
        return receipts;
    }

    private void write(LogSnapshot snapshot, List<byte[]> chunks) {
        LogIndex index = snapshot.index();
        try (FileChannel channel = service.openForWriting(log.path(), StandardOpenOption.APPEND)) {
            if (chunks.isEmpty()) {
                // A retry found its message, whose writer may have died before it could force it.
                channel.force(false);
                return;
            }
            if (index.stamp.size() > index.length) {
                moveTornLineAside(snapshot, channel);
            }
            try {
                if (!index.endsInLineFeed) {
                    writeFully(channel, new byte[] {'\n'});
                }
                for (byte[] chunk : chunks) {
                    writeFully(channel, chunk);
                }
                channel.force(false);
            } catch (IOException e) {
                rollBack(index.length, e);
                throw e;
            }
        } catch (IOException e) {
            throw new RoomyxException(
                    "Cannot append to " + log.path() + ": " + RoomyxException.reason(e) + ". Nothing was written.", e);
        }
    }

    static void writeFully(FileChannel channel, byte[] bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
    }

    private void moveTornLineAside(LogSnapshot snapshot, FileChannel channel) throws IOException {
        long tornAt = snapshot.index().length;
        Path aside = FileNames.stamped(FileNames.real(log.path()), "torn", service.clock());
        AtomicFile.at(aside)
                .asPrivateAs(log.path())
                .write(out -> Channels.newInputStream(snapshot.channel().position(tornAt))
                        .transferTo(out));
        channel.truncate(tornAt);
        service.note("Note: the torn last line of " + log.path() + " was moved to " + aside + ".");
    }

    /** Opens the log anew, and puts off a pending interrupt: that may be what closed the channel and failed the write. */
    private void rollBack(long length, IOException cause) {
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = service.openForWriting(log.path(), StandardOpenOption.WRITE)) {
            channel.truncate(length);
            channel.force(false);
        } catch (IOException e) {
            throw new RoomyxException(
                    "Cannot append to " + log.path() + ": " + RoomyxException.reason(cause)
                            + ". Undoing the write failed too, so part of it may be there. Look with `roomyx room show` before you retry.",
                    e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Backs the log up and removes its unreadable lines.
     *
     * @return what was done, or {@code null} if there was nothing to remove
     * @throws RoomyxException if the backup or the log cannot be written
     */
    public @Nullable Repair repair() {
        try (LogSnapshot snapshot = log.snapshot()) {
            return new LogAudit(log.path(), snapshot).repair(lock, service.clock());
        }
    }

    /** Releases the log's lock. The writer must not be used afterwards. */
    @Override
    public void close() {
        lock.close();
    }
}
