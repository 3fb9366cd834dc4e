package dev.roomyx.platform.files;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.text.Timestamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Derives paths from other paths, and creates and deletes files with errors that a user can read. */
public final class FileNames {

    private FileNames() {}

    /** Returns the file beside this one whose name has the suffix added. */
    public static Path withSuffix(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    /** Returns the absolute directory that holds a file, or the root for the root itself. */
    public static Path directoryOf(Path file) {
        Path absolute = file.toAbsolutePath();
        return requireNonNullElse(absolute.getParent(), absolute);
    }

    /** Where the file really is; the path as given if there is no such file. */
    public static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }

    /** Like {@link #real}, but for a file that is gone it still resolves the symlinks among the folders. */
    public static Path realEvenIfGone(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException gone) {
            Path name = file.getFileName();
            return name == null ? file : real(directoryOf(file)).resolve(name);
        }
    }

    /** Resolves symlinks among the directories, but not in the last name. */
    static Path inRealDirectory(Path file) throws IOException {
        return directoryOf(file).toRealPath().resolve(file.getFileName());
    }

    /** Returns a free name for a backup or the like: {@code <file>.<label>-<timestamp>}, numbered if that is taken. */
    public static Path stamped(Path file, String label, Clock clock) {
        String suffix = "." + label + "-" + Timestamps.forFileName(clock);
        Path name = withSuffix(file, suffix);
        for (int n = 1; Files.exists(name, LinkOption.NOFOLLOW_LINKS); n++) {
            name = withSuffix(file, suffix + "-" + n);
        }
        return name;
    }

    /** Deletes a file if it exists. */
    public static void delete(Path file) {
        try {
            PortableFiles.retryWhileBusy(() -> Files.deleteIfExists(file));
        } catch (IOException e) {
            throw RoomyxException.cannot("delete", file, e);
        }
    }

    /** Deletes a folder with all that it holds. A symlink in it is deleted, and not followed. */
    public static void deleteTree(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(FileNames::delete);
        } catch (IOException e) {
            throw RoomyxException.cannot("delete", folder, e);
        }
    }

    /**
     * Makes a folder and those above it, unless it is there. Each is owner-only if the one above it is. Unlike {@code
     * Files.createDirectories} on JDK 17, it accepts a symlink to a folder.
     */
    public static Path createFolder(Path folder) {
        try {
            createMissing(folder.toAbsolutePath());
            return folder;
        } catch (IOException e) {
            throw RoomyxException.cannot("create", folder, e);
        }
    }

    private static void createMissing(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        Path parent = folder.getParent();
        if (parent != null && !Files.exists(parent)) {
            createMissing(parent);
        }
        FilePermissions.inheritPrivacy(Files.createDirectories(folder));
    }

    /** Makes a folder if need be, and makes it owner-only with all that it holds. What roomyx later creates in it is owner-only too. */
    public static Path createPrivateFolder(Path folder) {
        try {
            FilePermissions.restrictTreeToOwner(createFolder(folder));
            return folder;
        } catch (IOException e) {
            throw RoomyxException.cannot("protect", folder, e);
        }
    }

    /** Returns random text for a temporary name. It is cheap to make, and no secret. */
    static String unique() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong() ^ System.nanoTime());
    }
}
