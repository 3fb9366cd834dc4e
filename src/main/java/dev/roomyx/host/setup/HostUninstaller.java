package dev.roomyx.host.setup;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes a host's service and its root. */
public final class HostUninstaller {
    private final HostRoot root;
    private final HostServiceInstaller service;
    private final Path realRoot;

    /**
     * Checks that the root is safe to remove, and changes nothing.
     *
     * @throws RoomyxException if it holds the user's home, an agent's home or a dispatcher's folder, if it does not
     *     look like a host's root, or if the dispatchers' folders cannot be read from its config
     */
    public HostUninstaller(HostRoot root, HostServiceInstaller service, Path home, Map<String, String> environment) {
        this.root = root;
        this.service = service;
        this.realRoot = resolveLinks(root.directory());
        refuseIf(resolveLinks(home).startsWith(realRoot), "it is or holds your home directory");
        for (Path agentHome : agentHomes(home, environment)) {
            boolean overlaps = overlap(resolveLinks(agentHome), realRoot) || overlap(agentHome, root.directory());
            refuseIf(overlaps, "it holds, or lies inside, an agent's own home, " + agentHome);
        }
        refuseIf(
                Files.exists(realRoot) && !looksLikeARoot(),
                "it has neither a config.json nor a state folder, so it is no host's root");
        for (Path cwd : dispatcherFolders(home)) {
            refuseIf(resolveLinks(cwd).startsWith(realRoot), "it holds a dispatcher's working directory, " + cwd);
        }
    }

    /** The folders in which the agent CLIs keep their logins and conversations. */
    private static List<Path> agentHomes(Path home, Map<String, String> environment) {
        List<Path> homes = new ArrayList<>(List.of(home.resolve(".codex"), home.resolve(".claude")));
        for (String variable : List.of("CODEX_HOME", "CLAUDE_CONFIG_DIR")) {
            String value = environment.getOrDefault(variable, "");
            if (value.startsWith("/")) {
                homes.add(Path.of(value));
            }
        }
        return homes;
    }

    private boolean looksLikeARoot() {
        String[] names = realRoot.toFile().list();
        if (names == null) {
            return false;
        }
        boolean onlyLeftovers = Set.of("run", "cache", "logs", "plugins").containsAll(List.of(names));
        return onlyLeftovers
                || Files.exists(realRoot.resolve("config.json"))
                || Files.exists(realRoot.resolve("state"));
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

    /** Resolves the symlinks in the part of a path that exists. */
    private static Path resolveLinks(Path path) {
        Path parent = path.getParent();
        if (Files.exists(path) || parent == null) {
            return FileNames.real(path);
        }
        return resolveLinks(parent).resolve(path.getFileName());
    }

    private void refuseIf(boolean unsafe, String reason) {
        if (unsafe) {
            throw new RoomyxException(
                    "The root " + root.directory() + " will not be removed: " + reason + ". Nothing was changed.");
        }
    }

    /** What {@link #apply} deletes. */
    public List<Path> targets() {
        List<Path> targets = new ArrayList<>();
        if (service.isInstalled()) {
            targets.add(service.file());
        }
        if (Files.exists(realRoot)) {
            targets.add(realRoot);
        }
        return targets;
    }

    /**
     * Stops and removes the service, and deletes the root.
     *
     * @throws RoomyxException if a host still runs on the root
     */
    public void apply() {
        refuseIf(OsLock.isHeld(root.lock()) && !service.isRunning(), "a host is running on it; stop that first");
        service.uninstall();
        if (OsLock.isHeld(root.lock())) {
            throw new RoomyxException("The service is removed, but its host is still stopping. Try again in a moment.");
        }
        if (Files.exists(realRoot)) {
            FileNames.deleteTree(realRoot);
        }
        // If the root was a symlink, the link is still there.
        FileNames.delete(root.directory());
    }
}
