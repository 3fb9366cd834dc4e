package dev.roomyx.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("interop")
class ConformanceIT {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "server-initialize",
                "ping",
                "tools-list",
                "resources-list",
                "prompts-list",
                "dns-rebinding-protection"
            })
    void theScenarioPasses(String scenario, @TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        box.newRoom();
        try (RoomServer server = box.serve()) {
            // The suite needs a newer Node than some machines have, and runs on bun.
            assertThat(new Programs(box)
                            .start(
                                    Programs.npmBinary("@oven", "bun-", "bin/bun")
                                            .orElseThrow()
                                            .toString(),
                                    "",
                                    Programs.INTEROP
                                            .resolve("node_modules/.bin/conformance")
                                            .toString(),
                                    "server",
                                    "--url",
                                    server.url().toString(),
                                    "--scenario",
                                    scenario)
                            .finish()
                            .ok())
                    .containsPattern("Passed: ([1-9])/\\1, 0 failed");
        }
    }
}
