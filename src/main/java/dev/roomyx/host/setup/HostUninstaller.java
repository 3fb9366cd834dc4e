package dev.roomyx.host.setup;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.OsLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Removes a host's service and its root. Making one refuses a root whose loss would take more than the host with it. */
public final class HostUninstaller {
    private final HostRoot root;
    private final HostServiceInstaller service;
    private final Path realRoot;

    public HostUninstaller(HostRoot root, HostServiceInstaller service, Path home, Map<String, String> environment) {
        this.root = root;
        this.service = service;
        this.realRoot = resolveLinks(root.directory());
        refuseIf(resolveLinks(home).startsWith(realRoot), "it is or holds your home directory");
        Stream<Path> named = Stream.of("CODEX_HOME", "CLAUDE_CONFIG_DIR")
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> value.startsWith("/"))
                .map(Path::of);
        Stream.concat(Stream.of(home.resolve(".codex"), home.resolve(".claude")), named)
                .forEach(agentHome -> refuseIf(
                        overlap(resolveLinks(agentHome), realRoot) || overlap(agentHome, root.directory()),
                        "it holds, or lies inside, an agent's own home, " + agentHome));
        refuseIf(
                Files.exists(realRoot) && !looksLikeARoot(),
                "it has neither a config.json nor a state folder, so it is no host's root");
        for (Path cwd : dispatcherFolders(home)) {
            refuseIf(resolveLinks(cwd).startsWith(realRoot), "it holds a dispatcher's working directory, " + cwd);
        }
    }

    private boolean looksLikeARoot() {
        String[] names = realRoot.toFile().list();
        return names != null
                && (Set.of("run", "cache", "logs", "plugins").containsAll(List.of(names))
                        || Files.exists(realRoot.resolve("config.json"))
                        || Files.exists(realRoot.resolve("state")));
    }

    private List<Path> dispatcherFolders(Path home) {
        if (!Files.exists(realRoot)) {
            return List.of();
        }
        try {
            return HostConfig.dispatcherFolders(root, home);
        } catch (RoomyxException e) {
            throw new RoomyxException(
                    "The root " + root.directory()
                            + " will not be removed: its config cannot be read, so it may hold a dispatcher's working directory. "
                            + e.getMessage() + " Nothing was changed.",
                    e);
        }
    }

    private static boolean overlap(Path one, Path other) {
        return one.startsWith(other) || other.startsWith(one);
    }

    /** With the symlinks resolved in as much of it as exists. */
    private static Path resolveLinks(Path path) {
        Path parent = path.getParent();
        return Files.exists(path) || parent == null
                ? FileNames.real(path)
                : resolveLinks(parent).resolve(path.getFileName());
    }

    private void refuseIf(boolean unsafe, String reason) {
        if (unsafe) {
            throw new RoomyxException(
                    "The root " + root.directory() + " will not be removed: " + reason + ". Nothing was changed.");
        }
    }

    /** What {@link #apply} deletes. */
    public List<Path> targets() {
        return Stream.concat(
                        service.isInstalled() ? Stream.of(service.file()) : Stream.of(),
                        Files.exists(realRoot) ? Stream.of(realRoot) : Stream.of())
                .toList();
    }

    public void apply() {
        refuseIf(OsLock.isHeld(root.lock()) && !service.isRunning(), "a host is running on it; stop that first");
        service.uninstall();
        if (OsLock.isHeld(root.lock())) {
            throw new RoomyxException("The service is removed, but its host is still stopping. Try again in a moment.");
        }
        if (Files.exists(realRoot)) {
            FileNames.deleteTree(realRoot);
        }
        FileNames.delete(root.directory());
    }
}
