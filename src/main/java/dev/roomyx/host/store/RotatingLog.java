package dev.roomyx.host.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;

/** A log file in the host's folder. At 5 MiB it gets the suffix {@code .1}, and replaces the file that had it. */
final class RotatingLog {
    private static final long MAX_BYTES = 5 << 20;

    private final HostRoot root;
    private final String name;
    private final Clock clock;

    RotatingLog(HostRoot root, String name, Clock clock) {
        this.root = root;
        this.name = name;
        this.clock = clock;
    }

    /** Adds a line with the time. A failure to write is ignored. */
    synchronized void append(String line) {
        try {
            Path file = root.touch(name);
            String entry = Timestamps.now(clock) + " " + SafeText.line(line) + "\n";
            Files.write(file, entry.getBytes(UTF_8), StandardOpenOption.APPEND);
            if (Files.size(file) > MAX_BYTES) {
                Files.move(file, FileNames.withSuffix(file, ".1"), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException | RoomyxException e) {
            // A log that cannot be written must not stop the agents.
        }
    }
}
