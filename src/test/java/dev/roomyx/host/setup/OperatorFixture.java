package dev.roomyx.host.setup;

import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A scratch home, whose PATH has only a {@code systemctl} and a {@code codex} that note their arguments. */
abstract class OperatorFixture {
    protected static final String ONBOARD =
            "host onboard --dispatcher-id desk --dispatcher-cwd work --agent main=builtin:codex";

    protected Sandbox box;
    protected Path root;
    protected Path unit;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder);
        root = box.home.resolve(".roomyx/host");
        unit = box.home.resolve(".config/systemd/user/roomyx-host.service");
        program("systemctl", "echo \"$*\" >> '" + box.dir.resolve("calls") + "'");
        program("codex", "echo codex-cli 9.9");
        box.environment.put("PATH", box.dir.resolve("bin").toString());
    }

    protected void program(String name, String script) throws IOException {
        box.write("bin/" + name, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true);
    }

    /** Every file under the home directory, with its content. */
    protected Map<Path, String> files() throws IOException {
        try (Stream<Path> all = Files.walk(box.home)) {
            return all.collect(
                    Collectors.toMap(file -> file, file -> Files.isRegularFile(file) ? Utf8.read(file, 1) : ""));
        }
    }
}
