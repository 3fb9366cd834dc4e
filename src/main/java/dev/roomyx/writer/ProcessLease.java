package dev.roomyx.writer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.storage.OsLock;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;

/**
 * This process's hold on a log. To our own processes it is an OS lock, which ends when the process does; to the npm
 * package it is a lease, refreshed every five seconds.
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

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        try (lock) {
            file.deleteIfItHas(token);
        }
    }
}
