package dev.roomyx.platform.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.RoomyxApplication;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each host is a real process with a temporary directory of its own, and a {@code claude} that never answers. */
@Timeout(180)
class TemporaryFilesTest {
    private final List<Process> hosts = new ArrayList<>();
    private Sandbox box;
    private Path temporary;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder);
        temporary = Files.createDirectory(folder.resolve("tmp"));
        Path claude = box.write(
                "claude", "#!/bin/sh\n[ \"$1\" != --version ] || exec echo 9.9.9\nwhile read -r line; do :; done\n");
        claude.toFile().setExecutable(true);
        box.run("host onboard --agent main=claude-code --agent-config-json", "main={\"bin\":\"" + claude + "\"}")
                .ok();
    }

    @AfterEach
    void endHosts() {
        hosts.forEach(host -> host.destroyForcibly().onExit().join());
    }

    private List<String> entries() {
        return List.of(temporary.toFile().list());
    }

    private Process startHostAndAgent() throws IOException {
        List<String> before = entries();
        ProcessBuilder builder = new ProcessBuilder(
                Programs.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                RoomyxApplication.class.getName(),
                "host",
                "serve");
        builder.environment().clear();
        builder.environment().put("HOME", box.home.toString());
        Process host = builder.redirectErrorStream(true)
                .redirectOutput(box.dir.resolve("output").toFile())
                .start();
        hosts.add(host);
        await().atMost(Duration.ofSeconds(80))
                .until(() -> box.run("host send desk hello").code() == 0);
        await().until(() -> entries().stream().anyMatch(name -> name.contains("claude") && !before.contains(name)));
        return host;
    }

    @Test
    void whatAKilledHostLeavesIsSweptByTheNextWhichLeavesNothing() throws IOException {
        Process first = startHostAndAgent();
        List<String> left = entries();
        new ScratchFolder(temporary, "roomyx-other").close();
        assertThat(entries()).as("the folders of a host that runs").containsAll(left);
        first.destroyForcibly().onExit().join();

        Process second = startHostAndAgent();
        assertThat(entries()).doesNotContainAnyElementsOf(left);

        second.destroy();
        second.onExit().join();
        assertThat(entries()).isEmpty();
    }
}
