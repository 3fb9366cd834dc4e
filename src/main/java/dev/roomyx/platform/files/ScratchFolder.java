package dev.roomyx.platform.files;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A private temporary folder, deleted with all that it holds when closed.
 *
 * <p>Its process holds a lock beside it, which the operating system releases if the process is killed. Creating a folder
 * deletes those of the same user whose lock is free.
 */
public final class ScratchFolder implements AutoCloseable {
    private static final String LOCK = "roomyx-scratch.lock";
    private static final String CONTENT = "files";

    private static @Nullable ScratchFolder ofProcess;

    private final Path outer;
    private final OsLock lock;

    /** Creates the folder in the system's temporary directory. The prefix of its name must start with {@code roomyx-}. */
    public ScratchFolder(String prefix) {
        this(Path.of(System.getProperty("java.io.tmpdir")), prefix);
    }

    /** Creates the folder in {@code parent}. The prefix of its name must start with {@code roomyx-}. */
    public ScratchFolder(Path parent, String prefix) {
        try {
            this.outer = Files.createTempDirectory(parent, prefix);
            this.lock = requireNonNull(OsLock.tryAcquire(outer.resolve(LOCK), Duration.ZERO));
            // The content comes after the lock, so a sweep cannot take a folder that is being made for an abandoned
            // one.
            Files.createDirectory(outer.resolve(CONTENT));
        } catch (IOException e) {
            throw new RoomyxException("Cannot create a temporary folder: " + RoomyxException.reason(e) + ".", e);
        }
        sweep(parent);
    }

    /** Returns a folder that is deleted when this process ends, for libraries that would leave their files after a crash. */
    public static synchronized Path ofProcess() {
        if (ofProcess == null) {
            ScratchFolder folder = new ScratchFolder("roomyx-process");
            Runtime.getRuntime().addShutdownHook(new Thread(folder::closeIfPossible, "scratch-folder"));
            ofProcess = folder;
        }
        return ofProcess.path();
    }

    public Path path() {
        return outer.resolve(CONTENT);
    }

    private void sweep(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, "roomyx-*")) {
            UserPrincipal user = Files.getOwner(outer);
            for (Path folder : folders) {
                if (isAbandoned(folder, user)) {
                    deleteIfPossible(folder);
                }
            }
        } catch (IOException | DirectoryIteratorException unlistable) {
            // The new folder can be used all the same.
        }
    }

    private static boolean isAbandoned(Path folder, UserPrincipal user) {
        try {
            return Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)
                    && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    && Files.isDirectory(folder.resolve(CONTENT))
                    && Files.isRegularFile(folder.resolve(LOCK))
                    && !OsLock.isHeld(folder.resolve(LOCK));
        } catch (IOException goneMeanwhile) {
            return false;
        }
    }

    /** The lock goes last, so that a later sweep finishes a deletion that was cut short. */
    private static void deleteIfPossible(Path outer) {
        try {
            delete(outer.resolve(CONTENT));
            delete(outer);
        } catch (RoomyxException | UncheckedIOException e) {
            // Another process is deleting it too, or a later sweep will.
        }
    }

    private static void delete(Path folder) {
        if (Files.exists(folder)) {
            FileNames.deleteTree(folder);
        }
    }

    private void closeIfPossible() {
        try {
            close();
        } catch (RoomyxException | UncheckedIOException e) {
            // A later sweep will delete it.
        }
    }

    @Override
    public void close() {
        try (lock) {
            delete(path());
        }
        // Windows keeps a folder for as long as a file in it is open, as the lock's was.
        delete(outer);
    }
}
