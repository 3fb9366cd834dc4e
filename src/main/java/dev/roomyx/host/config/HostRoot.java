package dev.roomyx.host.config;

import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.FilePermissions;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The layout of the host's folder. The folders and files that it creates are for their owner only.
 *
 * @param config the config file, which may lie outside the folder
 */
public record HostRoot(Path directory, Path config) {
    /** The environment variable that names the host's folder. */
    public static final String ROOT_VARIABLE = AgentRuntimeResolver.HOST_ROOT_VARIABLE;

    /** The environment variable that names the config file. */
    public static final String CONFIG_VARIABLE = AgentRuntimeResolver.HOST_CONFIG_VARIABLE;

    public Path plugins() {
        return directory.resolve("plugins");
    }

    /** The file in which a running host keeps its URL and the operator's token. */
    public Path address() {
        return directory.resolve("run/host.json");
    }

    /** The file that a running host keeps locked. */
    public Path lock() {
        return directory.resolve("state/host.lock");
    }

    /** A dispatcher's own folder, which may not exist yet. */
    public Path stateOf(String dispatcher) {
        return directory.resolve("state").resolve(dispatcher);
    }

    /** Like {@link #stateOf}, and creates the folder if it is missing. */
    public Path prepareStateOf(String dispatcher) {
        return FileNames.directoryOf(prepare("state/" + dispatcher + "/file"));
    }

    /** A path inside the root, whose folders are made if they are missing. */
    public Path prepare(String name) {
        Path file = directory.resolve(name);
        try {
            for (Path folder : List.of(directory, FileNames.directoryOf(file))) {
                if (!Files.isDirectory(folder)) {
                    FilePermissions.createPrivateFolders(folder);
                }
            }
            return file;
        } catch (IOException e) {
            throw RoomyxException.cannot("create the folder of", file, e);
        }
    }

    /** Like {@link #prepare}, and creates the file empty if it is missing. */
    public Path touch(String name) {
        Path file = prepare(name);
        try {
            return FilePermissions.createPrivateFile(file);
        } catch (FileAlreadyExistsException e) {
            return file;
        } catch (IOException e) {
            throw RoomyxException.cannot("create", file, e);
        }
    }
}
