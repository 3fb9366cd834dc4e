package dev.roomyx.platform.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.platform.process.Sleeper;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * An exclusive lock on a file that the npm package may write too.
 *
 * <p>That program's lock is the existence of {@code <file>.lock}, which holds a token and counts as abandoned after 30
 * seconds. We follow that protocol, and first take an {@link OsLock} beside the file's real path. So writers that use
 * different symlinks exclude each other as well. And a lock file with one of our tokens, found while holding the OS
 * lock, can only have been left by a dead process, and is removed at once. Process ids play no part, because sandboxes
 * have their own.
 */
public final class SharedLock implements AutoCloseable {

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final long RETRY_MILLIS = 10;
    private static final long STALE_MILLIS = 30_000;
    private static final long STALE_WITHOUT_TOKEN_MILLIS = 1_000;
    private static final String TOKEN_PREFIX = "roomyx-oslock-";

    private final OsLock osLock;
    private final String token = TOKEN_PREFIX + FileNames.unique();
    private final List<Path> lockFiles = new ArrayList<>(2);

    private SharedLock(OsLock osLock) {
        this.osLock = osLock;
    }

    /** Locks {@code target}, whose directory must exist. Gives up with an error after five seconds. */
    public static SharedLock acquire(Path target) {
        Path real = FileNames.real(target);
        OsLock osLock = OsLock.tryAcquire(OsLock.mutexOf(real), TIMEOUT);
        if (osLock == null) {
            throw new RoomyxException(
                    "Another roomyx process has kept " + target + " locked for 5 seconds. Try again.");
        }
        SharedLock lock = new SharedLock(osLock);
        try {
            Path asNamed = FileNames.inRealDirectory(target);
            lock.create(FileNames.withSuffix(asNamed, ".lock"));
            if (Files.isSymbolicLink(asNamed)) {
                lock.create(FileNames.withSuffix(real, ".lock"));
            }
            return lock;
        } catch (IOException e) {
            lock.close();
            throw RoomyxException.cannot("lock", target, e);
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Like {@link #acquire}, for a file whose directory may not exist yet. */
    public static SharedLock acquireCreatingDirectories(Path target) {
        FileNames.createFolder(FileNames.directoryOf(target));
        return acquire(target);
    }

    private void create(Path lockFile) throws IOException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            try {
                PortableFiles.retryWhileBusy(() -> Files.writeString(lockFile, token, StandardOpenOption.CREATE_NEW));
                lockFiles.add(lockFile);
                return;
            } catch (FileAlreadyExistsException e) {
                if (isAbandoned(lockFile)) {
                    Files.deleteIfExists(lockFile);
                } else if (deadline - System.nanoTime() > 0) {
                    Sleeper.millis(RETRY_MILLIS);
                } else {
                    throw new RoomyxException(
                            "Another writer has held the lock " + lockFile
                                    + " for 5 seconds. Try again: a lock that its writer left behind lapses after 30 seconds.",
                            e);
                }
            }
        }
    }

    private static boolean isAbandoned(Path lockFile) throws IOException {
        try {
            String holder = holder(lockFile);
            long age = System.currentTimeMillis()
                    - Files.getLastModifiedTime(lockFile).toMillis();
            long maxAge = holder.isEmpty() ? STALE_WITHOUT_TOKEN_MILLIS : STALE_MILLIS;
            return holder.startsWith(TOKEN_PREFIX) || age > maxAge;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private static String holder(Path lockFile) throws IOException {
        return new String(Files.readAllBytes(lockFile), UTF_8);
    }

    /** Keeps the lock from looking abandoned during long work. */
    public void touch() throws IOException {
        for (Path lockFile : lockFiles) {
            Files.setLastModifiedTime(lockFile, FileTime.fromMillis(System.currentTimeMillis()));
        }
    }

    @Override
    public void close() {
        try (osLock) {
            for (Path lockFile : lockFiles) {
                if (holder(lockFile).equals(token)) {
                    Files.delete(lockFile);
                }
            }
        } catch (IOException e) {
            // The work under the lock stands, and the next writer reclaims a lock file that has our mark.
        }
    }
}
