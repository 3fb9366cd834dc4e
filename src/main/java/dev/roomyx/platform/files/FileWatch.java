package dev.roomyx.platform.files;

import dev.roomyx.platform.process.Sleeper;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets any number of threads wait for some files to change. Of the threads that wait for the same change, one looks at
 * the files every few milliseconds while the others sleep. So 500 waiters cost as much as one, and idling is free.
 * Unlike the JDK's {@code WatchService}, this is as quick on macOS and on network mounts, and follows symlinks.
 */
public final class FileWatch implements AutoCloseable {

    private static final long POLL_MILLIS = 5;

    private final List<Path> files;
    private List<FileStamp> latestMark = List.of();
    private ReentrantLock latestPollLock = new ReentrantLock();
    private volatile boolean closed;

    public FileWatch(List<Path> files) {
        this.files = List.copyOf(files);
    }

    /** Returns the files' stamps at this moment. Take them before reading the files, so that no change is missed. */
    public List<FileStamp> mark() {
        return files.stream().map(FileStamp::orAbsent).toList();
    }

    /**
     * Waits until the files differ from {@code mark}.
     *
     * @param deadline in the terms of {@link System#nanoTime}
     * @return false if the deadline came first, or the watch was closed
     */
    public boolean awaitChange(List<FileStamp> mark, long deadline) {
        if (!mark().equals(mark)) {
            return true;
        }
        ReentrantLock pollLock = pollLockFor(mark);
        try {
            if (!pollLock.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
        try {
            while (!closed && deadline - System.nanoTime() > 0) {
                if (!mark().equals(mark)) {
                    return true;
                }
                Sleeper.millis(POLL_MILLIS);
            }
            return false;
        } finally {
            pollLock.unlock();
        }
    }

    /**
     * Returns the lock whose holder polls for those who have this mark. Threads with different marks must not share a
     * lock: one that has seen a change would go on polling, and those behind it would never learn of that change.
     */
    private synchronized ReentrantLock pollLockFor(List<FileStamp> mark) {
        if (!mark.equals(latestMark)) {
            latestMark = mark;
            latestPollLock = new ReentrantLock();
        }
        return latestPollLock;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Releases all who wait, now and later. */
    @Override
    public void close() {
        closed = true;
    }
}
