package dev.roomyx.host.setup;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Finding;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Checks a host's config, permissions, providers, database and service. It changes nothing.
 *
 * @param statusOf asks the running host for the status of the dispatcher with an id, and throws a
 *     {@link RoomyxException} if it cannot
 */
public record HostDoctor(
        HostRoot root,
        HostServiceInstaller service,
        Path home,
        Map<String, String> environment,
        Function<String, JsonObject> statusOf) {

    /** Runs every check. A fault in the config is a finding too, and skips the checks of agents and channels. */
    public List<Finding> examine() {
        List<Finding> findings = new ArrayList<>();
        try {
            HostConfig config = HostConfig.load(root, home, environment);
            findings.add(Finding.ok(
                    "Config",
                    root.config() + ", " + Numbers.count(config.dispatchers().size(), "dispatcher")));
            for (AgentConfig agent : config.agents().values()) {
                findings.add(Finding.of("Agent " + agent.id(), () -> examineAgent(agent)));
            }
            for (DispatcherConfig dispatcher : config.dispatchers().values()) {
                if (dispatcher.enabled()) {
                    findings.addAll(examineChannels(dispatcher));
                }
            }
        } catch (RoomyxException e) {
            findings.add(Finding.fail("Config", e.getMessage(), ""));
        }
        findings.add(new DatabaseCheck(root).run());
        findings.addAll(examinePermissions());
        findings.add(examineService());
        return findings;
    }

    private String examineAgent(AgentConfig agent) {
        String description = agent.examine(new Surroundings(environment, process -> {}));
        // A service does not get the variables of this shell.
        ClaudeRootCheck.check(agent, service.isInstalled() ? Map.of() : environment, () -> CurrentUser.id(environment));
        return description;
    }

    private List<Finding> examineChannels(DispatcherConfig dispatcher) {
        List<Finding> findings = new ArrayList<>();
        for (DispatcherConfig.ChannelConfig channel : dispatcher.channels()) {
            findings.addAll(new ChannelCheck(root, environment, statusOf).run(dispatcher.id(), channel));
        }
        return findings;
    }

    private List<Finding> examinePermissions() {
        List<Path> paths = new ArrayList<>(List.of(root.directory()));
        for (String folder : List.of("state", "run", "cache", "logs")) {
            paths.add(root.directory().resolve(folder));
        }
        paths.add(root.config());
        List<Finding> warnings = new ArrayList<>();
        for (Path path : paths) {
            if (Files.exists(path) && !isPrivate(path)) {
                warnings.add(Finding.warn(
                        "Permissions",
                        "other users can open " + path,
                        "Run `chmod go-rwx` on it: the root holds secrets and conversations."));
            }
        }
        return warnings.isEmpty() ? List.of(Finding.ok("Permissions", "for you only")) : warnings;
    }

    private static boolean isPrivate(Path path) {
        try {
            return FilePermissions.isPrivate(path);
        } catch (IOException e) {
            throw RoomyxException.cannot("examine", path, e);
        }
    }

    private Finding examineService() {
        if (!service.isInstalled()) {
            String host = OsLock.isHeld(root.lock()) ? "the host runs in the foreground" : "no host runs";
            return Finding.warn(
                    "Service",
                    "none is installed, and " + host,
                    "`roomyx host service install` starts the host at login.");
        }
        if (service.isRunning()) {
            return Finding.ok("Service", service.file() + " is running");
        }
        return Finding.fail(
                "Service",
                service.file() + " is not running",
                "Run `roomyx host service restart`. If it stops again, `roomyx host serve` shows why."
                        + " If Java has moved, run `roomyx host service install` again.");
    }
}
