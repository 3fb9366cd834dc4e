package dev.roomyx.host.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorTest extends OperatorFixture {
    private Path createDatabase() throws IOException {
        box.run(ONBOARD).ok();
        Path file = new HostRoot(root, root.resolve("config.json")).prepare("state/host.db");
        return Files.copy(Path.of("src/test/resources/fixtures/v1/host.db"), file);
    }

    private void assertFails(String... words) {
        Outcome doctor = box.run("host doctor");
        assertThat(doctor.out()).contains(words);
        assertThat(doctor.code()).isEqualTo(1);
    }

    @Test
    void anOlderDatabasePassesAndIsNotTouched() throws IOException {
        Path file = createDatabase();
        byte[] before = Files.readAllBytes(file);

        assertThat(box.run("host doctor").ok()).contains("Database: " + file);

        assertThat(file).hasBinaryContent(before);
        assertThat(file.getParent().toFile().list()).containsExactly("host.db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"header", "last page", "cut off"})
    void aDamagedDatabaseFails(String damage) throws IOException {
        Path file = createDatabase();
        byte[] bytes = Files.readAllBytes(file);
        switch (damage) {
            case "header" -> Arrays.fill(bytes, 0, 100, (byte) 'x');
            case "last page" -> Arrays.fill(bytes, bytes.length - 4096, bytes.length, (byte) 'x');
            default -> bytes = Arrays.copyOf(bytes, bytes.length / 2);
        }
        Files.write(file, bytes);

        assertFails("Database: " + file + " is damaged");
        assertThat(file).hasBinaryContent(bytes);
    }

    /** While the database is open, its last change is only in the write-ahead log, as it is after a crash. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDatabaseFromALaterReleaseFails(boolean hostRuns) throws IOException {
        Path file = createDatabase();
        try (HostDatabase database = new HostDatabase(file);
                OsLock lock = hostRuns ? OsLock.tryAcquire(root.resolve("state/host.lock"), Duration.ZERO) : null) {
            assertThat(box.run("host doctor").out()).contains("Database: " + file + " is sound");
            database.update(
                    "insert into flyway_schema_history values (99, '99', 'later', 'SQL', 'V99__later.sql', 1, '', '2030-01-01 00:00:00', 1, 1)");

            assertFails("Cannot open " + file, "later release");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0    | true  | "permission_mode":"bypassPermissions"
        1000 | false | "permission_mode":"bypassPermissions"
        0    | false | "permission_mode":"acceptEdits"
        0    | true  | "permission_mode":"default","extra_args":["--dangerously-skip-permissions"]
        0    | true  | "permission_mode":"default","extra_args":["--allow-dangerously-skip-permissions"]
        0    | true  | "extra_args":["--permission-mode","bypassPermissions"]
        0    | true  | "extra_args":["--permission-mode=bypassPermissions"]
        0    | false | "permission_mode":"default","extra_args":["--permission-mode","bypassPermissions"]
        0    | false | "permission_mode":"bypassPermissions","extra_env":{"IS_SANDBOX":"1"}
        0    | true  | "permission_mode":"bypassPermissions","extra_env":{"IS_SANDBOX":"true"}
        0    | false | "permission_mode":"bypassPermissions","extra_env":{"CLAUDE_CODE_BUBBLEWRAP":"true"}
        """)
    void bypassingPermissionsFailsWhereClaudeCodeRefusesIt(int user, boolean fails, String settings)
            throws IOException {
        configureClaude(user, settings);

        Outcome doctor = box.run("host doctor");

        assertThat(doctor.out().contains("as root")).as(doctor.out()).isEqualTo(fails);
        assertThat(doctor.code()).isEqualTo(fails ? 1 : 0);
    }

    @Test
    void aSandboxVariableOfTheShellDoesNotReachTheService() throws IOException {
        configureClaude(0, "\"permission_mode\":\"bypassPermissions\"");
        box.environment.put("IS_SANDBOX", "1");
        box.run("host doctor").ok();

        box.run("host service install").ok();

        assertFails("as root");
    }

    private void configureClaude(int user, String settings) throws IOException {
        program("id", "echo " + user);
        program("claude", "echo '9.9.9 (Claude Code)'");
        box.write("../.roomyx/host/config.json", """
            {"agents": [{"id": "main", "provider": "builtin:claude-code", "config": {%s}}],
             "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main"}]}
            """.formatted(settings));
    }
}
