package dev.roomyx.host.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.host.config.HostRoot;
import dev.roomyx.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostLogTest {
    private final TestClock clock = new TestClock();
    private Path logs;
    private HostLog log;

    @BeforeEach
    void open(@TempDir Path folder) {
        Path root = folder.resolve("100% (mine)");
        logs = root.resolve("logs");
        log = new HostLog(new HostRoot(root, root.resolve("config.json")), clock);
    }

    @AfterEach
    void close() {
        log.close();
    }

    @Test
    void aLineGetsItsTimeAndStaysOneLine() {
        log.append("咖啡\nforged");
        log.ofAgent("desk", "mate").accept("own");

        assertThat(logs.resolve("host.log"))
                .content(UTF_8)
                .startsWith("2026-01-02T03:04:05.678Z 咖啡")
                .hasLineCount(1);
        assertThat(logs.resolve("agents/desk/mate.log")).hasContent("2026-01-02T03:04:05.678Z own");
    }

    @Test
    void aFullLogReplacesTheOneBeforeAndBothArePrivate() throws IOException {
        for (String letter : List.of("a", "b")) {
            log.append(letter.repeat(5 << 20));
        }
        log.append("latest");

        assertThat(logs.toFile().list()).containsExactlyInAnyOrder("host.log", "host.log.1");
        assertThat(logs.resolve("host.log")).hasContent("2026-01-02T03:04:05.678Z latest");
        assertThat(Files.readString(logs.resolve("host.log.1")).substring(25, 28))
                .isEqualTo("bbb");
        for (String name : List.of("host.log", "host.log.1")) {
            assertThat(Files.getPosixFilePermissions(logs.resolve(name)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void aPrunedLogIsCreatedAgainByItsNextLine() throws IOException {
        Path file = logs.resolve("agents/desk/mate.log");
        Consumer<String> writer = log.ofAgent("desk", "mate");
        writer.accept("old");
        Files.setLastModifiedTime(file, FileTime.from(clock.instant()));
        clock.advance(Duration.ofDays(31));

        log.pruneAgentLogs();
        writer.accept("new");

        assertThat(file).content().contains("new").doesNotContain("old");
    }

    @Test
    void aLogThatCannotBeOpenedStopsNothingAndIsTriedAgain() throws IOException {
        Files.createDirectories(logs.getParent());
        Files.createFile(logs);
        log.append("lost");

        Files.delete(logs);
        clock.advance(Duration.ofSeconds(2));
        log.append("kept");

        assertThat(logs.resolve("host.log")).content().contains("kept");
    }
}
