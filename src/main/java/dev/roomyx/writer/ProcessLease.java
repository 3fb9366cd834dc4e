package dev.roomyx.writer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.DaemonThreads;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;

/**
 * Marks this process as a log's one writer, until it is closed. Get one from {@link WriterGuard#holdForThisProcess}.
 *
 * <p>Other roomyx processes see an OS lock, which ends when this process does, however it ends. The npm package sees a
 * lease file, which a background thread refreshes every five seconds.
 */
public final class ProcessLease implements AutoCloseable {
    private static final long REFRESH_MILLIS = 5_000;

    private final String token = UUID.randomUUID().toString();
    private final LeaseFile file;
    private final Clock clock;
    private final OsLock lock;

    private boolean closed;

    ProcessLease(Path log, LeaseFile file, Clock clock) {
        this.file = file;
        this.clock = clock;
        OsLock taken = OsLock.tryAcquire(SidecarFile.RUN.of(log), Duration.ofSeconds(1));
        if (taken == null) {
            throw new RoomyxException("Another dispatcher is attached to " + log + ".");
        }
        this.lock = taken;
        try {
            file.write(NpmLease.now(token, NpmLease.Holder.PROCESS, clock));
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
        DaemonThreads.start("lease", this::keepFresh);
    }

    private synchronized void keepFresh() {
        while (!closed) {
            try {
                file.write(NpmLease.now(token, NpmLease.Holder.PROCESS, clock));
            } catch (RoomyxException e) {
                // The OS lock still guards the log, and the next refresh tries again.
            }
            try {
                wait(REFRESH_MILLIS);
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** Gives the log up, so that another dispatcher can have it. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        try (lock) {
            file.deleteIfItHas(token);
        }
    }
}
