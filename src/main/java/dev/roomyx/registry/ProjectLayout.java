package dev.roomyx.registry;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** The {@code .roomyx} folder that a command works with, which need not exist yet. */
public record ProjectLayout(Path directory) {
    public static final int DEFAULT_PORT = 4319;
    private static final String FOLDER = ".roomyx";

    /** The project whose folder is, or would be, directly in {@code root}. */
    public static ProjectLayout in(Path root) {
        return new ProjectLayout(root.resolve(FOLDER));
    }

    /** The nearest project at or above the working directory, stopping before the home directory; else a new one here. */
    public static ProjectLayout find(Path workingDirectory, Path home) {
        Path realHome = FileNames.real(home);
        for (Path root = workingDirectory;
                root != null && !FileNames.real(root).equals(realHome);
                root = root.getParent()) {
            if (Files.isDirectory(root.resolve(FOLDER))) {
                return in(root);
            }
        }
        return in(workingDirectory);
    }

    /** Returns the folder in the home directory, which exists and is owner-only on return. */
    public static ProjectLayout privateIn(Path home) {
        return new ProjectLayout(FileNames.createPrivateFolder(home.resolve(FOLDER)));
    }

    /** The directory that holds the folder. */
    public Path root() {
        return FileNames.directoryOf(directory);
    }

    /** Returns the file that lists the project's served rooms. */
    public Path registry() {
        return directory.resolve("rooms/registry.json");
    }

    public Path config() {
        return directory.resolve("config.json");
    }

    /** The config's {@code defaultPort}, or 4319. */
    public int defaultPort() {
        Long port = JsonFile.read(config(), "config", json -> {
            long value = json.has("defaultPort") ? json.integer("defaultPort", 0) : DEFAULT_PORT;
            if (value > 0xFFFF) {
                throw new InvalidJsonException("\"defaultPort\" must be from 0 to 65535");
            }
            return value;
        });
        return port == null ? DEFAULT_PORT : port.intValue();
    }
}
