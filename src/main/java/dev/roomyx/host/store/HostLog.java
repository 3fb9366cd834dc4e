package dev.roomyx.host.store;

import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ContextBase;
import ch.qos.logback.core.sift.AppenderTracker;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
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
public final class HostLog implements AutoCloseable {
    private static final String AGENT_LOGS = "logs/agents";
    private static final Duration AGENT_LOGS_KEPT = Duration.ofDays(30);
    private static final int MAX_OPEN_FILES = 64;

    private final HostRoot root;
    private final Clock clock;

    /** Opens a file for its first line, and closes it after half an hour without one. */
    private final AppenderTracker<String> files;

    private boolean closed;

    HostLog(HostRoot root, Clock clock) {
        this.root = root;
        this.clock = clock;
        this.files = new AppenderTracker<>(
                new ContextBase(), (context, name) -> PrivateRollingAppender.open(context, root, name));
        files.setMaxComponents(MAX_OPEN_FILES);
    }

    /** Adds a line with the time. A failure to write is ignored. */
    public void append(String line) {
        write("logs/host.log", line);
    }

    /** Returns a writer of lines to one agent's own log, which is created with its first line. */
    public Consumer<String> ofAgent(String dispatcher, String name) {
        return line -> write(AGENT_LOGS + "/" + dispatcher + "/" + name + ".log", line);
    }

    private synchronized void write(String file, String line) {
        if (!closed) {
            files.removeStaleComponents(clock.millis());
            files.getOrCreate(file, clock.millis()).doAppend(Timestamps.now(clock) + " " + SafeText.line(line));
        }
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

    @Override
    public synchronized void close() {
        closed = true;
        files.allComponents().forEach(Appender::stop);
    }
}
