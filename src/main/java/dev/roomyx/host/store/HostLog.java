package dev.roomyx.host.store;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.platform.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Writes {@code logs/host.log}, which tells what happened to agents and never what they said, and the agents' own logs. */
@Component
public final class HostLog {
    private static final String AGENT_LOGS = "logs/agents";
    private static final Duration AGENT_LOGS_KEPT = Duration.ofDays(30);

    private final HostRoot root;
    private final Clock clock;
    private final RotatingLog file;

    HostLog(HostRoot root, Clock clock) {
        this.root = root;
        this.clock = clock;
        this.file = new RotatingLog(root, "logs/host.log", clock);
    }

    /** Adds a line with the time. A failure to write is ignored. */
    public void append(String line) {
        file.append(line);
    }

    /** Returns a writer of lines to one agent's own log, which is created with its first line. */
    public Consumer<String> ofAgent(String dispatcher, String name) {
        return new RotatingLog(root, AGENT_LOGS + "/" + dispatcher + "/" + name + ".log", clock)::append;
    }

    /** Deletes the agents' logs to which nothing was written for 30 days. */
    public void pruneAgentLogs() {
        Path folder = root.directory().resolve(AGENT_LOGS);
        if (!Files.isDirectory(folder)) {
            return;
        }
        Instant oldest = clock.instant().minus(AGENT_LOGS_KEPT);
        try (Stream<Path> old = Files.find(
                folder,
                2,
                (path, attributes) -> attributes.isRegularFile()
                        && attributes.lastModifiedTime().toInstant().isBefore(oldest))) {
            old.forEach(FileNames::delete);
        } catch (IOException e) {
            throw RoomyxException.cannot("prune", folder, e);
        }
    }
}
