package dev.roomyx.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.room.Dispatcher;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InitTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        Path launcher = box.write("../bin/roomyx", "");
        launcher.toFile().setExecutable(true);
        box.environment.put("PATH", launcher.getParent().toString());
    }

    private void use(String... folders) throws IOException {
        for (String folder : folders) {
            Files.createDirectories(box.dir.resolve(folder));
        }
    }

    @Test
    void withoutATerminalOrYesItOnlyCreatesTheFolder() throws IOException {
        use(".claude");
        assertThat(box.run("init").ok())
                .startsWith("Created " + box.dir.resolve(".roomyx") + "\n")
                .contains("init --yes");
        box.run("init --yes --no-interactive").ok();
        assertThat(box.read(".roomyx/config.json"))
                .startsWith(
                        "{\n  \"schemaVersion\": 1,\n  \"defaultPort\": 4319,\n  \"roomLogDir\": \".roomyx/rooms/logs\"");
        assertThat(box.dir.resolve(".roomyx/skills/startup-room/SKILL.md")).exists();
        assertThat(box.dir.resolve(".claude")).isEmptyDirectory();
    }

    @Test
    void yesSetsUpTheAgentsInUseAndASecondRunChangesNothing() throws IOException {
        use(".claude", ".git", "../.codex", ".gemini");
        assertThat(box.run("init --yes")
                        .ok()
                        .lines()
                        .filter(line -> line.startsWith("  ok  "))
                        .map(line -> line.substring(6)))
                .containsExactly(
                        "Skill, machine: Codex",
                        "Skill, project: Claude Code",
                        "Skill, project: shared .agents",
                        "Personas, project",
                        "Log directory",
                        "Git ignore",
                        "MCP, Claude Code",
                        "MCP, Codex, machine",
                        "MCP, Gemini CLI, project");
        assertThat(box.read(".mcp.json"))
                .isEqualTo(Json.pretty(
                                Json.parse(
                                        "{\"mcpServers\":{\"roomyx\":{\"command\":\"roomyx\",\"args\":[\"mcp\",\"--stdio\",\"--tool-names\",\"underscore\"]}}}"))
                        + "\n");
        Map<Path, String> before = Tree.of(box.home);
        assertThat(box.run("init --yes").ok()).contains("already initialized", "Nothing changed");
        assertThat(Tree.of(box.home)).isEqualTo(before);
    }

    @Test
    void anEditedSkillIsLeftAloneAndSaidToBe() throws IOException {
        use(".claude");
        box.run("init --yes").ok();
        box.write(".claude/skills/startup-room/SKILL.md", "mine");
        box.write(".roomyx/skills/startup-room/SKILL.md", "staged, mine");
        assertThat(box.run("init --yes").ok()).contains("\n  ! ", "left alone");
        assertThat(Tree.of(box.dir).values()).contains("mine", "staged, mine");
        assertThat(Tree.of(box.dir).keySet()).noneMatch(file -> file.toString().contains(".bak"));
    }

    static Stream<Arguments> settings() {
        return Stream.of(
                Arguments.of(
                        ".mcp.json",
                        "{\"big\":1e400,\"n\":null,\"mcpServers\":{\"a\":{\"args\":[\"é\"]}},\"last\":12.50}"),
                Arguments.of(".mcp.json", "\uFEFF{\r\n\t\"other\": true\r\n}"),
                Arguments.of(".cursor/mcp.json", "{\"mcpServers\": { }}"),
                Arguments.of(".cursor/mcp.json", "{\"n\": 12 }"),
                Arguments.of(".gemini/settings.json", "// mine\n{\n    /* why */ \"theme\": \"a//b\" // kept\n}\n"),
                Arguments.of(".gemini/settings.json", "{\"mcpServers\": { // none yet\n}}"),
                Arguments.of(
                        ".codex/config.toml",
                        "# [mcp_servers.roomyx]\nmodel = \"m\"\n[mcp_servers.other]\ncommand = \"x\" # kept"),
                Arguments.of(".codex/config.toml", "\uFEFFmodel = \"m\"\r\n"));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void anEntryIsInsertedAndEveryOtherCharacterStays(String name, String content) throws IOException {
        box.write(name, content);
        box.run("init --yes").ok();
        String after = box.read(name);
        assertThat(IntStream.rangeClosed(0, content.length()))
                .as(after)
                .anyMatch(cut -> after.startsWith(content.substring(0, cut)) && after.endsWith(content.substring(cut)));
        assertThat(box.run("doctor").ok().lines()).anyMatch(line -> line.startsWith("ok") && line.endsWith(name));
        assertThat(after.replace("\r\n", "").contains("\n")).isEqualTo(!content.contains("\r\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        .mcp.json          | {"a":1,}                           | at column 8
        .mcp.json          | [1]                                | not one JSON object
        .mcp.json          | {"mcpServers":[]}                  | not an object
        .codex/config.toml | model =                            | not valid TOML
        .codex/config.toml | mcp_servers = { a = { url = "" } } | no table can be added
        """)
    void aFileThatCannotBeParsedIsLeftAloneAndTheRestGoesOn(String name, String content, String reason)
            throws IOException {
        box.write(name, content);
        use(".gemini");
        Outcome init = box.run("init --yes");
        init.refused("!!");
        assertThat(init.out()).contains("  !!  MCP", reason, "  ok  MCP, Gemini");
        assertThat(box.read(name)).isEqualTo(content);
    }

    @Test
    void anExistingEntryASymlinkAndAReadOnlyFileAreRespected() throws IOException {
        box.write(".codex/config.toml", "[mcp_servers.\"roomyx\"]\ncommand = \"mine\"\n");
        Files.createSymbolicLink(box.dir.resolve(".mcp.json"), box.write("dotfiles/mcp.json", "{}"));
        box.write(".cursor/mcp.json", "{}").toFile().setReadOnly();
        assertThat(box.run("init --yes").out()).contains("already has a roomyx server", "mcp.json is read-only");
        assertThat(box.dir.resolve(".mcp.json")).isSymbolicLink().content().contains("roomyx");
        assertThat(box.read(".cursor/mcp.json")).isEqualTo("{}");
        Outcome doctor = box.run("doctor");
        assertThat(doctor.out())
                .contains("starts mine, which is not to be found", "has no roomyx server", "Agent CLI: none");
        assertThat(doctor.code()).isEqualTo(1);
    }

    @Test
    void anEntryNamesTheProgramInFullWhenItIsNotOnThePath() throws IOException {
        box.environment.remove("PATH");
        use(".claude");
        box.run("init --yes").ok();
        assertThat(Path.of(Json.parseObject(box.read(".mcp.json"))
                        .object("mcpServers")
                        .object("roomyx")
                        .string("command")))
                .isAbsolute()
                .isExecutable();
    }

    @Test
    void gitSeesTheLogAndNothingThatBelongsToTheMachine() throws Exception {
        Programs programs = new Programs(box);
        programs.start("git", "init -q").finish().ok();
        box.write(".gitignore", "build/\r\n.roomyx/rooms/registry.json");
        box.run("init --yes").ok();
        box.newRoom();
        box.fill(1_500);
        box.run("room steer r.jsonl veto no").ok();
        box.workspace().token().findOrCreate();
        try (RoomServer server = box.serve()) {
            server.attach(command -> new Dispatcher.Decision.Accept(command.order()));
        }
        box.run("room claim r.jsonl").ok();
        assertThat(box.read(".gitignore"))
                .startsWith("build/\r\n.roomyx/rooms/registry.json\r\n\r\n# roomyx")
                .containsOnlyOnce("registry.json");
        assertThat(programs.start("git", "ls-files --others --exclude-standard")
                        .finish()
                        .ok()
                        .lines()
                        .filter(file -> !file.endsWith(".md")))
                .containsExactlyInAnyOrder(".gitignore", ".roomyx/config.json", "r.jsonl");
    }

    @Test
    void setupWritesOnlyInTheHomeDirectoryAndOnlyWhenTold() throws IOException {
        use("../.claude", ".cursor");
        Map<Path, String> before = Tree.of(box.home);
        box.run("setup").ok();
        assertThat(Tree.of(box.home)).isEqualTo(before);
        assertThat(box.pipe("setup --yes\ninit --no-interactive\n", "shell").ok())
                .contains("  ok  Skill, machine: Claude Code", "  ok  Personas, machine", "Created ");
        assertThat(box.home.resolve(".roomyx/config.json")).content().contains(".claude/skills/startup-room/SKILL.md");
        assertThat(box.dir.resolve(".cursor")).isEmptyDirectory();
    }

    @Test
    void gitIgnoresEverySideFileOfALog() throws Exception {
        Programs programs = new Programs(box);
        programs.start("git", "init -q").finish().ok();
        box.run("init --yes").ok();

        for (SidecarFile sidecar : SidecarFile.values()) {
            String file = sidecar.of(box.log()).toString();
            assertThat(programs.start("git", "check-ignore", file).finish().ok())
                    .contains(file);
        }
    }

    @Test
    void claudeCodeOnThePathIsEnoughToGetItsEntry() throws IOException {
        box.run("init --yes").ok();
        assertThat(box.dir.resolve(".mcp.json")).doesNotExist();

        box.write("../bin/claude", "").toFile().setExecutable(true);
        box.run("init --yes").ok();

        assertThat(box.read(".mcp.json")).contains("--stdio");
    }

    @Test
    void anAgentsFolderIsWhereItsVariableSays() throws IOException {
        use("../claude work", "../codex work", "../.claude", "../.codex");
        box.environment.put("CLAUDE_CONFIG_DIR", box.home.resolve("claude work").toString());
        box.environment.put("CODEX_HOME", "../codex work");
        Path claudeSkill = box.home.resolve("claude work/skills/startup-room/SKILL.md");
        Path codexSkill = box.home.resolve("codex work/skills/startup-room/SKILL.md");

        for (String command : List.of("init --yes", "setup --yes", "skills sync --target claude --yes")) {
            Files.deleteIfExists(claudeSkill);
            box.run(command).ok();
            assertThat(claudeSkill).as(command).exists();
        }
        assertThat(codexSkill).exists();
        assertThat(box.read("../codex work/config.toml")).contains("[mcp_servers.roomyx]");
        assertThat(box.run("doctor").out()).contains(codexSkill.toString());
        assertThat(box.home.resolve(".claude")).isEmptyDirectory();
        assertThat(box.home.resolve(".codex")).isEmptyDirectory();
    }

    @Test
    void anEmptyVariableMovesNothingAndAFolderThatIsNotThereYetIsMade() throws IOException {
        use("../.claude");
        box.environment.put("CLAUDE_CONFIG_DIR", "");
        box.environment.put("CODEX_HOME", box.home.resolve("new").toString());
        box.run("setup --yes").ok();
        assertThat(box.home.resolve(".claude/skills/startup-room/SKILL.md")).exists();
        assertThat(box.home.resolve("new/skills/startup-room/SKILL.md")).exists();
    }

    @Test
    void theDoctorNamesABrokenHomeConfig() throws IOException {
        Path config = box.write("../.roomyx/config.json", "{\"rooms\": {\"maxCost\": \"low\"}}");

        Outcome doctor = box.run("doctor");

        assertThat(doctor.out()).contains(config.normalize().toString(), "maxCost");
        assertThat(doctor.code()).isEqualTo(1);
    }
}
