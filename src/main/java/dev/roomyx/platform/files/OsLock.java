package dev.roomyx.platform.files;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.platform.process.Sleeper;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive lock that the operating system releases when its process dies, however it dies.
 *
 * <p>It is taken on an empty file of its own, because on POSIX a process loses its lock when it closes <em>any</em>
 * descriptor of the locked file. For the same reason only one thread of a JVM at a time gets as far as opening that
 * file. The file stays behind: deleting it would let two processes lock two different files.
 */
public final class OsLock implements AutoCloseable {

    private static final Set<Path> TAKEN_IN_THIS_JVM = ConcurrentHashMap.newKeySet();
    private static final long RETRY_MILLIS = 2;

    /**
     * The offset that is locked, far past the end of the file. On Windows a lock makes reads of its bytes fail, which would
     * trip every program that reads the whole folder. Earlier releases lock the whole file, and so this byte too.
     */
    private static final long LOCKED_BYTE = 1 << 30;

    private final Path file;
    private final FileChannel channel;

    private OsLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns the hidden file beside the target that its writers lock. */
    public static Path mutexOf(Path target) {
        return target.resolveSibling("." + target.getFileName() + ".mutex");
    }

    /** Takes the lock, or returns {@code null} if it is still held elsewhere after {@code timeout}. */
    public static @Nullable OsLock tryAcquire(Path file, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            Path canonical = FileNames.inRealDirectory(file);
            OsLock lock = attempt(canonical);
            while (lock == null && deadline - System.nanoTime() > 0) {
                Sleeper.millis(RETRY_MILLIS);
                lock = attempt(canonical);
            }
            return lock;
        } catch (IOException e) {
            throw RoomyxException.cannot("lock", file, e);
        }
    }

    /** Returns whether someone holds the lock now, or false if the file cannot be opened. It creates nothing. */
    public static boolean isHeld(Path file) {
        if (!Files.exists(file)) {
            return false;
        }
        try {
            return probe(FileNames.inRealDirectory(file));
        } catch (IOException e) {
            return false;
        }
    }

    /** Tries a shared lock, so that two processes that only check do not take each other for a holder. */
    private static synchronized boolean probe(Path file) throws IOException {
        if (TAKEN_IN_THIS_JVM.contains(file)) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.tryLock(LOCKED_BYTE, 1, true) == null;
        }
    }

    private static synchronized @Nullable OsLock attempt(Path file) throws IOException {
        if (!TAKEN_IN_THIS_JVM.add(file)) {
            return null;
        }
        FileChannel channel = null;
        OsLock lock = null;
        try {
            boolean isNew = !Files.exists(file);
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (isNew) {
                FilePermissions.inheritPrivacy(file);
            }
            lock = channel.tryLock(LOCKED_BYTE, 1, false) == null ? null : new OsLock(file, channel);
            return lock;
        } finally {
            if (lock == null) {
                release(file, channel);
            }
        }
    }

    private static void release(Path file, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            TAKEN_IN_THIS_JVM.remove(file);
        }
    }

    @Override
    public void close() {
        try {
            if (channel.isOpen()) {
                release(file, channel);
            }
        } catch (IOException e) {
            throw RoomyxException.cannot("unlock", file, e);
        }
    }
}
