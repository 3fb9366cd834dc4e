package dev.roomyx.host.setup;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Finding;
import dev.roomyx.storage.OsLock;
import dev.roomyx.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a host's config, permissions, providers and service. It changes nothing. */
public record HostDoctor(HostRoot root, HostServiceInstaller service, Path home, Map<String, String> environment) {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    public List<Finding> examine() {
        List<Finding> findings = new ArrayList<>();
        try {
            HostConfig config = HostConfig.load(root, home, environment);
            findings.add(Finding.ok(
                    "Config",
                    root.config() + ", " + Numbers.count(config.dispatchers().size(), "dispatcher")));
            config.agents()
                    .values()
                    .forEach(agent -> findings.add(Finding.of(
                            "Agent " + agent.id(), () -> agent.examine(new Surroundings(environment, process -> {})))));
            config.dispatchers().values().stream()
                    .filter(DispatcherConfig::enabled)
                    .forEach(dispatcher -> findings.addAll(channelsOf(dispatcher)));
        } catch (RoomyxException e) {
            findings.add(Finding.fail("Config", e.getMessage(), ""));
        }
        findings.addAll(permissions());
        findings.add(running());
        return findings;
    }

    private List<Finding> channelsOf(DispatcherConfig dispatcher) {
        return dispatcher.channels().stream()
                .flatMap(channel -> {
                    String subject = "Channel " + dispatcher.id() + "/" + channel.id();
                    List<Finding> own = channel.provider().examine(channel.config(), root.stateOf(dispatcher.id()));
                    return own.isEmpty()
                            ? Stream.of(Finding.ok(subject, channel.provider().id()))
                            : own.stream()
                                    .map(finding -> new Finding(
                                            finding.level(),
                                            subject + ", " + finding.subject(),
                                            finding.detail(),
                                            finding.remedy()));
                })
                .toList();
    }

    private List<Finding> permissions() {
        List<Finding> open = Stream.concat(
                        Stream.of("", "state", "run", "cache", "logs").map(root.directory()::resolve),
                        Stream.of(root.config()))
                .filter(path -> Files.exists(path) && !isPrivate(path))
                .map(path -> Finding.warn(
                        "Permissions",
                        "other users can open " + path,
                        "Run `chmod go-rwx` on it: the root holds secrets and conversations."))
                .toList();
        return open.isEmpty() ? List.of(Finding.ok("Permissions", "for you only")) : open;
    }

    private static boolean isPrivate(Path path) {
        try {
            return OWNER_ONLY.containsAll(Files.getPosixFilePermissions(path));
        } catch (IOException e) {
            throw RoomyxException.cannot("examine", path, e);
        }
    }

    private Finding running() {
        if (!service.isInstalled()) {
            return Finding.warn(
                    "Service",
                    "none is installed, and "
                            + (OsLock.isHeld(root.lock()) ? "the host runs in the foreground" : "no host runs"),
                    "`roomyx host service install` starts the host at login.");
        }
        return service.isRunning()
                ? Finding.ok("Service", service.file() + " is running")
                : Finding.fail(
                        "Service",
                        service.file() + " is not running",
                        "Run `roomyx host service restart`. If it stops again, `roomyx host serve` shows why.");
    }
}
