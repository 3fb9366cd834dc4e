package dev.roomyx.platform.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.platform.process.PortableFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;

/**
 * Replaces a file in one step: readers, and whoever comes after a crash, find the old content or the new, whole. The
 * new content is on disk when a write returns, unless it is {@link #disposable}. The file keeps its permissions.
 *
 * <p>Windows cannot replace a file that is open. A write waits briefly for readers, and its caller must not be one of them.
 */
public final class AtomicFile {

    /** Produces a file's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path target;
    private Path permissionsModel;
    private boolean ownerOnly;
    private boolean durable = true;

    private AtomicFile(Path target) {
        this.target = target;
        this.permissionsModel = target;
    }

    /** Starts a write to this file. Chain any options, and end with one of the {@code write} methods. */
    public static AtomicFile at(Path target) {
        return new AtomicFile(target);
    }

    /** Gives the file the permissions of another, for a file that reveals what is in that one. */
    public AtomicFile asPrivateAs(Path model) {
        this.permissionsModel = model;
        return this;
    }

    /** Lets only the owner read and write the file. */
    public AtomicFile ownerOnly() {
        this.ownerOnly = true;
        return this;
    }

    /** Skips waiting for the disk, for a file that may be lost in a power cut. */
    public AtomicFile disposable() {
        this.durable = false;
        return this;
    }

    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    public void write(byte[] bytes) {
        write(out -> out.write(bytes));
    }

    /**
     * Writes the content, creating directories as needed.
     *
     * @throws RoomyxException if it cannot be written
     */
    public void write(Content content) {
        Path temporary = FileNames.withSuffix(target, ".tmp-" + FileNames.unique());
        try {
            FileNames.createFolder(FileNames.directoryOf(target));
            try {
                writeTemporary(temporary, content);
                PortableFiles.retryWhileBusy(() -> Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE));
            } catch (IOException | RuntimeException e) {
                Files.deleteIfExists(temporary);
                throw e;
            }
            if (durable) {
                forceDirectoryOf(target);
            }
        } catch (IOException e) {
            throw RoomyxException.cannot("write", target, e);
        }
    }

    private void writeTemporary(Path temporary, Content content) throws IOException {
        try (FileChannel channel =
                FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            if (ownerOnly) {
                FilePermissions.restrictToOwner(temporary);
            } else if (Files.exists(permissionsModel)) {
                FilePermissions.copy(permissionsModel, temporary);
            } else {
                FilePermissions.inheritPrivacy(temporary);
            }
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
            content.writeTo(out);
            out.flush();
            if (durable) {
                channel.force(true);
            }
        }
    }

    /** Copies a file to {@code <file>.bak-<timestamp>}, which never replaces an earlier backup. */
    public static Path backUp(Path file, Clock clock) {
        Path backup = FileNames.stamped(file, "bak", clock);
        at(backup).asPrivateAs(file).write(out -> Files.copy(file, out));
        return backup;
    }

    /** Makes a new file's name as durable as its content. */
    public static void forceDirectoryOf(Path file) throws IOException {
        PortableFiles.forceDirectory(FileNames.directoryOf(file));
    }
}
