package dev.roomyx.storage;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary folder, deleted with all that it holds when closed. */
public final class ScratchFolder implements AutoCloseable {
    private final Path path;

    /** Creates the folder in the system's temporary directory, with a name that starts with the prefix. */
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
        FileNames.deleteTree(path);
    }
}
