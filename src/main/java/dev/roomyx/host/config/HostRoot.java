package dev.roomyx.host.config;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.platform.process.PluginLoader;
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
    public static final String ROOT_VARIABLE = "ROOMYX_HOST_ROOT";

    /** The environment variable that names the config file. */
    public static final String CONFIG_VARIABLE = "ROOMYX_HOST_CONFIG";

    public Path plugins() {
        return directory.resolve("plugins");
    }

    /** Finds agents by ref, those of the config and its plugins included, for a command that runs without the host. */
    public AgentRuntimeResolver agents(Surroundings surroundings) {
        return new AgentRuntimeResolver(config, new PluginLoader(plugins()), surroundings);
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
