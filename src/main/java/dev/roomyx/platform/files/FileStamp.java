package dev.roomyx.platform.files;

import dev.roomyx.platform.process.PortableFiles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/**
 * What {@code stat} says of a file: enough to notice that it was written to or replaced.
 *
 * @param identity tells one file from another that later has the same path
 */
public record FileStamp(int identity, long size, long modifiedNanos) {

    private static final FileStamp ABSENT = new FileStamp(0, -1, 0);

    /**
     * Reads a file's stamp, following symlinks.
     *
     * @throws IOException if it is missing, or is no regular file
     */
    public static FileStamp of(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new FileSystemException(
                    file.toString(), null, attributes.isDirectory() ? "it is a directory" : "it is not a regular file");
        }
        return new FileStamp(
                PortableFiles.identityOf(attributes),
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    /** Like {@link #of}, but gives every file that cannot be read one and the same stamp. */
    static FileStamp orAbsent(Path file) {
        try {
            return Files.exists(file) ? of(file) : ABSENT;
        } catch (IOException e) {
            return ABSENT;
        }
    }
}
