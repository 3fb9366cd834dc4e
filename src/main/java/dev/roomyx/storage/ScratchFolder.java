package dev.roomyx.storage;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary folder, deleted with all that it holds when closed. */
public final class ScratchFolder implements AutoCloseable {
    private final Path path;

    public ScratchFolder(String prefix) {
        try {
            this.path = Files.createTempDirectory(prefix);
        } catch (IOException e) {
            throw new RoomyxException("Cannot create a temporary folder: " + RoomyxException.reason(e) + ".", e);
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        try (Stream<Path> files = Files.walk(path)) {
            files.sorted(Comparator.reverseOrder()).forEach(FileNames::delete);
        } catch (IOException e) {
            throw RoomyxException.cannot("delete", path, e);
        }
    }
}
