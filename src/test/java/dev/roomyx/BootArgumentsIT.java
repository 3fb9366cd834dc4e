package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Child;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jar as a Spring engineer starts it, and the short commands inside someone else's Spring project. */
class BootArgumentsIT {
    private Sandbox box;
    private Programs programs;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        box.newRoom();
        box.write(".roomyx/config.json", "{\"defaultPort\":0}");
        box.write("application.properties", "server.servlet.context-path=/theirs\n");
        box.write("config/application-room.yml", "server.servlet.context-path: /theirs\n");
    }

    private Child jar(String arguments) throws IOException {
        return programs.start(Programs.JAVA, "-XX:TieredStopAtLevel=1 -jar " + Programs.JAR + " " + arguments);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        }
    }

    @Test
    void bootsOwnSettingsApplyAndTheLogStaysOffStdout() throws Exception {
        int port = freePort();
        box.write("mine.yml", "management.endpoints.web.exposure.include: health, beans\n");
        try (Child server = jar("--spring.profiles.active=room,dev --log=r.jsonl --server.port=" + port
                + " --logging.level.dev.roomyx=info --spring.config.additional-location=mine.yml")) {
            URI url = server.url();
            assertThat(url.getPort()).isEqualTo(port);
            assertThat(RawHttp.get(url, "/actuator/beans").body()).contains("roomLogService");

            Outcome end = server.signal("TERM");
            assertThat(end.ok().lines()).hasSize(2);
            assertThat(end.err()).contains("INFO", "Serving " + box.log());
        }
    }

    @Test
    void theEnvironmentMayNameTheProfileAndActuatorsOwnPortIsGuardedToo() throws Exception {
        int port = freePort();
        programs.environment.putAll(Map.of(
                "SPRING_PROFILES_ACTIVE", "management", "SERVER_PORT", "0", "MANAGEMENT_SERVER_PORT", "" + port));
        try (Child server = jar("--require-token")) {
            assertThat(server.url().getPort()).isNotEqualTo(4320);
            URI actuator = URI.create("http://127.0.0.1:" + port);
            assertThat(RawHttp.get(actuator, "/actuator/health").body()).contains("UP");
            assertThat(RawHttp.get(actuator, "/actuator/metrics").status()).isEqualTo(401);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--server.address=0.0.0.0, --acknowledge-non-loopback",
        "--management.server.port=0 --management.server.address=0.0.0.0, --acknowledge-non-loopback",
        "--server.port=many, server.port",
        "--server.servlet.context-path=/rx, context-path cannot be set",
        "--spring.config.additional-location=gone.yml, gone.yml"
    })
    void aWrongSettingIsRefusedInWords(String setting, String reason) throws Exception {
        jar("--spring.profiles.active=room --log=r.jsonl " + setting).finish().refused(reason);
    }

    @Test
    void anUnknownProfileIsRefusedInOneLine() throws Exception {
        jar("--spring.profiles.active=dev").finish().refused("Unknown profile \"dev\"");
    }

    @Test
    void aShortCommandIgnoresWhatIsMeantForTheUsersOwnProgram() throws Exception {
        programs.environment.putAll(Map.of(
                "DEBUG", "1",
                "SERVER_SERVLET_CONTEXT_PATH", "/theirs",
                "SPRING_PROFILES_ACTIVE", "host",
                "SPRING_APPLICATION_JSON", "{\"server.address\":\"0.0.0.0\"}",
                "MANAGEMENT_ENDPOINTS_WEB_EXPOSURE_INCLUDE", "*"));
        try (Child server = programs.roomyx("serve r.jsonl")) {
            assertThat(RawHttp.get(server.url(), "/actuator/health").body()).contains("UP");
            assertThat(RawHttp.get(server.url(), "/actuator/env").status()).isEqualTo(404);
            Outcome end = server.signal("TERM");
            assertThat(end.ok().lines()).hasSize(2);
            assertThat(end.err()).isEmpty();
        }
    }
}
