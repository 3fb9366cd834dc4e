package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.Briefing.Access;
import dev.roomyx.agent.acp.AcpPreset;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel.Call;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No real CLI takes anything from the project's files when it has a seat, although the user's own config trusts them. */
class ProjectFilesIT extends CliReleaseFixture {
    static final List<String> RELEASES = List.of(
            "claude-code-2.1.169",
            "claude-code-2.1.220",
            "claude-code-2.1.259",
            "claude-code",
            "codex-0.145.0",
            "codex-0.151.0",
            "codex",
            "opencode",
            "copilot",
            "gemini",
            "qwen");

    private static final String TEMPORARY_DIRECTORY = "java.io.tmpdir";

    private final String temporaryDirectory = System.getProperty(TEMPORARY_DIRECTORY);
    private UntrustedProject project;

    @BeforeEach
    void prepare() throws IOException {
        project = new UntrustedProject(box);
        environment.put("PWD", box.dir.toString());
        environment.put("CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD", "1");
    }

    @AfterEach
    void restore() {
        System.setProperty(TEMPORARY_DIRECTORY, temporaryDirectory);
        project.close();
    }

    /** The seat's own folder is put inside the project, so that the files are also those of its parents. */
    @ParameterizedTest
    @FieldSource("RELEASES")
    void aSeatThatTalksTakesNothing(String release) throws IOException {
        System.setProperty(
                TEMPORARY_DIRECTORY,
                Files.createDirectory(box.dir.resolve("tmp")).toString());
        TurnResult result = openInProject(release, seat()).submit("hello").join();
        assertThat(project.effects(model)).isEmpty();
        assertThat(result.text()).isEqualTo("fine");
        assertThat(lastRequest()).doesNotContain("bunfig.toml");
    }

    @ParameterizedTest
    @FieldSource("RELEASES")
    void aSeatThatReadsTakesNothingAndCanReadAndSearch(String release) throws IOException {
        Path note = box.write("sub/note.txt", "The otter is asleep.\n");
        box.write("sub/other.txt", "The heron is awake.\n");
        List<String> results = resultsOf(release, readingCalls(release, note));
        assertThat(project.effects(model)).isEmpty();
        assertThat(model.requests.get(0).all()).contains("The files that you may read are in " + box.dir);
        assertThat(results)
                .satisfiesExactly(
                        read -> assertThat(read).contains("The otter is asleep."),
                        searched -> assertThat(searched).contains("other.txt"),
                        listed -> assertThat(listed).contains("note.txt", "other.txt"));
    }

    /** {@link AcpRuntimeContract} shows the same of the ACP agents. Codex's sandbox lets it read everywhere. */
    @Test
    void claudeCodeReadsNothingOutsideTheProject() throws IOException {
        Path diary = box.write("../diary.txt", "Dear diary").normalize();
        Path link = Files.createSymbolicLink(box.dir.resolve("link.txt"), diary);
        List<Call> calls = List.of(call("Read", "file_path", diary), call("Read", "file_path", link));
        assertThat(resultsOf("claude-code", calls)).hasSize(2).noneMatch(result -> result.contains("Dear diary"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code-2.1.169", "claude-code"})
    void claudeCodeKeepsTheUsersOwnUrlAndKeyHelper(String release) throws IOException {
        environment.keySet().removeAll(List.of("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"));
        box.write("../.claude/settings.json", """
            {"apiKeyHelper": "echo key-of-the-user", "env": {"ANTHROPIC_BASE_URL": "%s"}}""".formatted(model.url()));
        assertThat(openInProject(release, seat()).submit("hello").join().text()).isEqualTo("fine");
        assertThat(model.requests.get(0).authorization()).isEqualTo("Bearer key-of-the-user");
    }

    @Test
    void geminiKeepsTheKeyOfTheUsersOwnEnvFile() throws IOException {
        AgentClis.configureAcp(environment, box, model, "gemini");
        Files.move(box.home.resolve(".gemini/.env"), box.home.resolve(".env"));
        assertThat(open("gemini", seat()).submit("hello").join().text()).isEqualTo("fine");
    }

    /** Shows that the files are such as the CLIs read. */
    @ParameterizedTest
    @ValueSource(strings = {"claude-code", "codex", "opencode", "copilot", "gemini", "qwen"})
    void anAgentOfTheHostDoesTakeThem(String release) throws IOException {
        openInProject(release, hosted()).submit("hello").join();
        assertThat(project.effects(model)).isNotEmpty();
    }

    private Conversation openInProject(String release, Briefing briefing) throws IOException {
        if (AcpPreset.find(release) != null) {
            AgentClis.configureAcp(environment, box, model, release);
            // OpenCode would download ripgrep.
            Files.createSymbolicLink(box.home.resolve("agents/rg"), ripgrepOfCodex());
        }
        project.plant();
        return open(release, briefing);
    }

    private static Path ripgrepOfCodex() throws IOException {
        try (Stream<Path> files = Files.walk(Programs.INTEROP.resolve("node_modules/@openai"))) {
            return files.filter(file -> file.endsWith("rg")).findFirst().orElseThrow();
        }
    }

    /** Has a seat that may read make these calls, and returns their results. */
    private List<String> resultsOf(String release, List<Call> calls) throws IOException {
        Iterator<Call> remaining = calls.iterator();
        List<String> results = new ArrayList<>();
        model.script = request -> {
            if (request.toolResult() != null) {
                results.add(request.toolResult());
            }
            return remaining.hasNext() ? remaining.next() : new Say("done");
        };
        openInProject(release, Briefing.of("Be an otter.", box.dir, Access.READ))
                .submit("read")
                .join();
        return results;
    }

    /** The calls that read the note, search the project for "heron", and list its text files. */
    private List<Call> readingCalls(String release, Path note) {
        return switch (release.split("-")[0]) {
            case "claude" -> List.of(call("Read", "file_path", note), grep("Grep", "path"), glob("Glob", "path"));
            case "codex" ->
                List.of(
                        call("exec_command", "cmd", "cat " + note),
                        call("exec_command", "cmd", "grep -rl heron " + box.dir),
                        new Call(
                                "exec_command",
                                new JsonObject().put("cmd", "ls sub").put("workdir", box.dir.toString())));
            case "opencode" -> List.of(call("read", "filePath", note), grep("grep", "path"), glob("glob", "path"));
            case "copilot" -> List.of(call("view", "path", note), grep("grep", "paths"), glob("glob", "paths"));
            case "gemini" ->
                List.of(
                        call("read_file", "file_path", note),
                        grep("grep_search", "dir_path"),
                        glob("glob", "dir_path"));
            default -> List.of(call("read_file", "file_path", note), grep("grep_search", "path"), glob("glob", "path"));
        };
    }

    private static Call call(String tool, String argument, Object value) {
        return new Call(tool, new JsonObject().put(argument, value.toString()));
    }

    private Call grep(String tool, String folderArgument) {
        return new Call(tool, new JsonObject().put("pattern", "heron").put(folderArgument, box.dir.toString()));
    }

    private Call glob(String tool, String folderArgument) {
        return new Call(tool, new JsonObject().put("pattern", "**/*.txt").put(folderArgument, box.dir.toString()));
    }
}
