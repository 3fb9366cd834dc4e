package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomyx.agent.claude.ClaudeProvider;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class CliVersionCheckTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.environment.put("PATH", box.dir.resolve("bin").toString());
        box.environment.put("PROJECT", box.dir.toString());
    }

    /** Installs a program that runs {@code onVersion} for {@code --version}, and otherwise answers one turn. */
    private void install(String name, String onVersion) throws IOException {
        Path program = box.write("bin/" + name, """
            #!/bin/sh
            if [ "$1" = --version ]; then %s; exit; fi
            read -r input; echo '{"type":"result","result":"hello"}'; read -r input
            """.formatted(onVersion));
        assertThat(program.toFile().setExecutable(true)).isTrue();
    }

    private AgentRuntime claudeCode(String onVersion) throws IOException {
        install("claude", onVersion);
        return new ClaudeProvider().create(new JsonObject(), new Surroundings(box.environment, process -> {}));
    }

    private String talkTo(AgentRuntime runtime) {
        try (Conversation conversation = runtime.open(Briefing.of("", box.dir, Briefing.Access.TALK), event -> {})) {
            return conversation.submit("hi").join().text();
        }
    }

    @Test
    void theVersionIsAskedForOnceAndOnlyWhenAConversationOpens() throws IOException {
        AgentRuntime runtime = claudeCode("echo asked >> \"$PROJECT/calls\"; echo '2.1.220 (Claude Code)'");
        assertThat(box.dir.resolve("calls")).doesNotExist();
        assertThat(talkTo(runtime) + talkTo(runtime)).isEqualTo("hellohello");
        assertThat(box.read("calls")).isEqualTo("asked\n");
    }

    @Test
    void theVersionIsAskedForInAnEmptyFolder() throws IOException {
        install("claude", "echo \"$(/bin/ls -A | /usr/bin/wc -l) files here\"");
        Path program = box.dir.resolve("bin/claude");
        assertThat(CliVersionCheck.ofClaudeCode(program, box.environment).describeForHost())
                .endsWith(" 0 files here");
        assertThat(new Program(program, box.environment).describe()).endsWith(" 0 files here");
    }

    @Test
    void aProgramThatIsTooOldIsRefusedWithTheMend() throws IOException {
        AgentRuntime runtime = claudeCode("echo 'a warning' >&2; echo '2.1.99 (Claude Code)'");
        assertThatThrownBy(() -> talkTo(runtime))
                .isInstanceOf(AgentSetupException.class)
                .hasMessageContainingAll("Claude Code 2.1.99", "rooms need 2.1.169", "`claude update`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo 'my-wrapper 1.0.0'", "exit 2", "true"})
    void aProgramThatNamesNoVersionIsUsed(String onVersion) throws IOException {
        assertThat(talkTo(claudeCode(onVersion))).isEqualTo("hello");
    }

    @Test
    void aProgramThatHangsOnTheQuestionIsUsedAndTheQuestionIsEnded() throws IOException {
        assertThat(talkTo(claudeCode("echo $$ > \"$PROJECT/pid\"; exec /bin/sleep 600")))
                .isEqualTo("hello");
        long pid = Long.parseLong(box.read("pid").strip());
        await().until(() -> ProcessHandle.of(pid).filter(Programs::isRunning).isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        claude | 2.1.168 (Claude Code)     | fail | is too old: rooms need 2.1.169 or later
        claude | 2.1.258 (Claude Code)     | warn | and the host needs 2.1.259 or later
        claude | 2.10.0 (Claude Code)      | ok   | 2.10.0 (Claude Code)
        codex  | codex-cli 0.99.0          | fail | is too old: rooms need 0.145.0 or later
        codex  | codex-cli 0.152.0-alpha.2 | ok   | codex-cli 0.152.0-alpha.2
        codex  | codex-cli 0.0.0           | warn | does not name its version
        """)
    void theDoctorJudgesEachVersion(String name, String version, String level, String detail) throws IOException {
        install(name, "echo '" + version + "'");
        Outcome doctor = box.run("doctor");
        assertThat(doctor.out().lines())
                .filteredOn(line -> line.contains("Agent CLI"))
                .singleElement()
                .satisfies(line -> assertThat(line).startsWith(level).contains(detail));
        assertThat(doctor.code()).isEqualTo(level.equals("fail") ? 1 : 0);
    }
}
