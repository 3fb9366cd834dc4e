package dev.roomyx.host.setup;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Machine;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.OsLock;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The host as a service of the user's own, which starts at login and comes back after a crash. */
public final class HostServiceInstaller {
    private final ServiceManager manager;
    private final HostRoot root;
    private final Machine machine;

    /** Uses launchd if {@code os} names macOS, and else systemd. */
    public HostServiceInstaller(HostRoot root, Machine machine, Map<String, String> environment, String os) {
        Surroundings surroundings = new Surroundings(environment, process -> {});
        this.manager = os.startsWith("Mac")
                ? new LaunchdManager(machine.home(), surroundings)
                : new SystemdManager(machine.home(), surroundings);
        this.root = root;
        this.machine = machine;
    }

    public Path file() {
        return manager.file();
    }

    /** The unit or the property list. It holds no variable of the operator's but {@code PATH}, and so no secret. */
    public String definition(HostConfig config) {
        Map<String, String> variables = new TreeMap<>(Map.of(
                "PATH",
                path(config),
                "JAVA_HOME",
                System.getProperty("java.home"),
                HostRoot.ROOT_VARIABLE,
                root.directory().toString()));
        List<String> command = Stream.concat(
                        machine.launch().stream(),
                        Stream.of("host", "serve", "--config", root.config().toString()))
                .toList();
        if (Stream.concat(command.stream(), variables.values().stream())
                .anyMatch(text -> text.chars().anyMatch(Character::isISOControl))) {
            throw new RoomyxException(
                    "A path of the service has a line break or another control character, which its file cannot hold.");
        }
        return manager.definition(command, variables, root.directory().resolve("logs/service.log"));
    }

    /** The agent CLIs' folders, and then the operator's own path, where those find node and git. */
    private String path(HostConfig config) {
        Stream<String> agentFolders = config.agents().values().stream()
                .map(agent -> agent.config().text("bin"))
                .filter(bin -> bin.startsWith("/"))
                .map(bin -> FileNames.directoryOf(Path.of(bin)).toString());
        return Stream.concat(agentFolders, Stream.of((machine.path() + ":/usr/local/bin:/usr/bin:/bin").split(":", -1)))
                .filter(folder -> folder.startsWith("/"))
                .distinct()
                .collect(joining(":"));
    }

    /** Writes the file and starts the service. Returns the backup, if it replaced a file that was different. */
    public @Nullable Path install(HostConfig config) {
        String definition = definition(config);
        if (OsLock.isHeld(root.lock()) && !(isInstalled() && manager.isRunning())) {
            throw new RoomyxException("A host is already running on " + root.directory()
                    + ". Stop it first, since the service would start another.");
        }
        root.touch("logs/service.log");
        Path backup = Files.exists(file()) && !Utf8.read(file(), 1).equals(definition)
                ? AtomicFile.backUp(file(), machine.clock())
                : null;
        AtomicFile.at(file()).write(definition);
        try {
            manager.enable();
        } catch (RoomyxException e) {
            throw new RoomyxException("Wrote " + file() + ", but could not start it. " + e.getMessage(), e);
        }
        return backup;
    }

    /** Whether there is a service, and it is for this root. */
    public boolean isInstalled() {
        return Files.exists(file())
                && Utf8.read(file(), 1)
                        .contains(manager.variable(
                                HostRoot.ROOT_VARIABLE, root.directory().toString()));
    }

    public boolean isRunning() {
        return isInstalled() && manager.isRunning();
    }

    public void restart() {
        if (!isInstalled()) {
            throw new RoomyxException(
                    "No service is installed for " + root.directory() + ". `roomyx host service install` adds one.");
        }
        manager.restart();
    }

    /** Stops the service and removes its file. Returns false if there was none for this root. */
    public boolean uninstall() {
        boolean installed = isInstalled();
        if (installed) {
            manager.remove();
        }
        return installed;
    }
}
