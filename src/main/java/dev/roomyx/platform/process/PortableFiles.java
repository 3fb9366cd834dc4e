package dev.roomyx.platform.process;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;

/** The operations on files and paths that differ between operating systems, apart from {@link FilePermissions}. */
public final class PortableFiles {
    private static final Duration BUSY_PATIENCE = Duration.ofSeconds(3);
    private static final Duration BUSY_INTERVAL = Duration.ofMillis(10);

    // These stay uncompiled, since loading the engine for regular expressions would slow every command that writes a
    // file.
    private static final String PLAIN_WORD = "[\\w./:@%+=,-]+";
    private static final String PLAIN_WINDOWS_WORD = "[\\w./:-]+";

    /** An operation on a file, which can be tried again after it has failed. */
    public interface FileOperation<T> {
        T run() throws IOException;
    }

    private PortableFiles() {}

    /**
     * Runs an operation. Windows refuses to replace or delete a file while a reader or a virus scanner has it open, and to open
     * one that is being replaced. There, such a refusal is tried again for three seconds.
     */
    public static <T> T retryWhileBusy(FileOperation<T> operation) throws IOException {
        if (!OperatingSystem.isWindows()) {
            return operation.run();
        }
        Poller poller = new Poller(BUSY_PATIENCE, BUSY_INTERVAL);
        while (true) {
            try {
                return operation.run();
            } catch (FileSystemException e) {
                // A sharing violation has no exception class of its own.
                boolean mayBeBusy = e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
                if (!mayBeBusy || !poller.pause()) {
                    throw e;
                }
            }
        }
    }

    /** Forces the names in a directory to disk. Java cannot open a directory on Windows, so there it is left to the system. */
    public static void forceDirectory(Path directory) throws IOException {
        if (!OperatingSystem.isWindows()) {
            try (FileChannel channel = FileChannel.open(directory)) {
                channel.force(true);
            }
        }
    }

    /** Returns a number that tells a file from a later one at the same path. Windows has only the time of creation for that. */
    public static int identityOf(BasicFileAttributes attributes) {
        Object key = attributes.fileKey();
        return key != null ? key.hashCode() : attributes.creationTime().hashCode();
    }

    /** Returns whether the last name of a path is a symlink, or a junction, which Java takes for a plain folder. */
    public static boolean isLink(Path path) {
        if (Files.isSymbolicLink(path)) {
            return true;
        }
        try {
            return OperatingSystem.isWindows()
                    && Files.isDirectory(path)
                    && !path.toRealPath().equals(path.resolve("..").toRealPath().resolve(path.getFileName()));
        } catch (IOException e) {
            return false;
        }
    }

    /**
     * Gives a file or a folder a second name. Windows lets few users make a symlink, so there a file gets a hard link, and a
     * folder gets none.
     */
    public static void link(Path link, Path target) throws IOException {
        if (!OperatingSystem.isWindows()) {
            Files.createSymbolicLink(link, target);
        } else if (Files.isRegularFile(target)) {
            Files.createLink(link, target);
        }
    }

    /** Returns a path with forward slashes, as git writes it. Names in a log are in this form on every system. */
    public static String withSlashes(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** Returns a path as it can be pasted into the system's shell as one argument that is no flag. */
    public static String asShellWord(Path path) {
        String name = withSlashes(path);
        String word = name.startsWith("-") ? "./" + name : name;
        if (OperatingSystem.isWindows()) {
            return word.matches(PLAIN_WINDOWS_WORD) ? word : '"' + word + '"';
        }
        return word.matches(PLAIN_WORD) ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Returns a path as it can be pasted into a shell in this working directory. */
    public static String asShellWord(Path file, Path workingDirectory) {
        return asShellWord(file.startsWith(workingDirectory) ? workingDirectory.relativize(file) : file);
    }
}
