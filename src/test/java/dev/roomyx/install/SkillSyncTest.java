package dev.roomyx.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkillSyncTest {
    private static final String MAIN = ".claude/skills/startup-room/SKILL.md";
    private static final String SYNC = "skills sync --target claude-project";
    private static final String BUNDLED = Resources.text("skill/SKILL.md");

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.write(".roomyx/config.json", "{\"schemaVersion\":1,\"mine\":[1,null]}");
    }

    private ConfigFile config() {
        return new ConfigFile(box.dir.resolve(".roomyx/config.json"));
    }

    private static String hash(String text) {
        return Sha256.hex(text.getBytes(UTF_8));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        same as bundled | BUNDLED |       |            | already in sync | false
        missing         |         |       |            | written         | false
        outdated        | old     | old   |            | written         | true
        edited          | mine    | old   | edited     | written         | true
        unrecorded      | mine    |       | unrecorded | written         | true
        """)
    void eachStateOfAFileIsHandledAsTheTableSays(
            String row, String found, String recorded, String warning, String outcome, boolean backedUp)
            throws IOException {
        box.run(SYNC + " --yes").ok();
        Path file = box.dir.resolve(MAIN);
        Files.delete(file);
        box.write(".roomyx/config.json", "{\"mine\":[1,null]}");
        if (found != null) {
            box.write(MAIN, found.replace("BUNDLED", BUNDLED));
        }
        if (recorded != null) {
            config().record(file.toString(), hash(recorded));
        }
        Map<Path, String> before = Tree.of(box.home);
        String dryRun = box.run(SYNC).ok();
        assertThat(box.run(SYNC + " --yes --dry-run").ok())
                .isEqualTo(dryRun)
                .startsWith("claude-project: " + file + "\n")
                .contains("\n  " + outcome.replace("written", "would write"));
        assertThat(dryRun.lines().filter(line -> line.startsWith("  warning: ")))
                .hasSize(warning == null ? 0 : 1)
                .allMatch(line -> line.contains(warning));
        assertThat(Tree.of(box.home)).isEqualTo(before);

        Path backup = box.dir.resolve(MAIN + ".bak-2026-01-02T03-04-05-678Z");
        assertThat(box.run(SYNC + " --yes").ok())
                .endsWith("\n  " + outcome + (backedUp ? " (backup: " + backup + ")" : "") + "\n");
        assertThat(file).hasContent(BUNDLED);
        assertThat(Tree.of(box.home).get(backup)).isEqualTo(backedUp ? found : null);
        assertThat(config().hashOf(file.toString())).isEqualTo(hash(BUNDLED));
        assertThat(Json.parseObject(box.read(".roomyx/config.json")).toString()).startsWith("{\"mine\":[1,null]");
    }

    @Test
    void aBackupIsNeverReplaced() throws IOException {
        for (String edit : List.of("first", "second")) {
            box.write(MAIN, edit);
            box.run(SYNC + " --yes").ok();
        }
        assertThat(Tree.of(box.dir).values()).contains("first", "second");
    }

    @Test
    void theNpmPackagesRecordStillTellsItsOwnFilesFromEditedOnes() throws IOException {
        box.write(".roomyx/config.json", box.fixture("npm-0.12.2/config.json"));
        box.write(MAIN, "changed by hand");
        assertThat(box.run(SYNC).ok()).contains("was edited").doesNotContain("unrecorded");
    }

    @Test
    void allMeansEveryNamedTargetInOrder() {
        assertThat(box.run("skills sync --target all --yes")
                        .ok()
                        .lines()
                        .filter(line -> !line.startsWith(" "))
                        .map(line -> line.split(":")[0]))
                .containsExactly(
                        "claude",
                        "codex",
                        "cursor",
                        "grok",
                        "claude-project",
                        "codex-project",
                        "cursor-project",
                        "grok-project",
                        "keryx",
                        "agents",
                        "agents-project");
        assertThat(List.of(
                        box.home.resolve(".agents/skills"),
                        box.dir.resolve(".metaproject/project-skills"),
                        box.dir.resolve(".grok/skills")))
                .allSatisfy(skills -> assertThat(skills.resolve("startup-room/reference/roomyx.md"))
                        .exists());
    }

    @Test
    void aLiteralPathIsRecordedAsTypedAndATypoIsRefused() {
        assertThat(box.run("skills sync --target my/skill.md --yes").ok()).isEqualTo("my/skill.md\n  written\n");
        assertThat(config().hashOf("my/skill.md")).isEqualTo(hash(BUNDLED));
        assertThat(box.dir.resolve("my/reference/goal-startup-idea.md")).exists();
        box.run("skills sync --target cluade --yes").refused("Did you mean claude?");
        box.run("skills sync --target my --yes").refused("is a directory");
        box.run(SYNC + " --config none.json").refused("no config at");
    }

    @Test
    void aSymlinkIsReportedAndNotWrittenThrough() throws IOException {
        Path own = box.write("own.md", "mine");
        Files.createDirectories(box.dir.resolve(MAIN).getParent());
        Files.createSymbolicLink(box.dir.resolve(MAIN), own);
        assertThat(box.run(SYNC + " --yes").ok()).contains("is a symlink");
        assertThat(box.dir.resolve(MAIN)).isSymbolicLink().hasContent("mine");
    }

    @Test
    void aReadOnlyTargetIsReportedAndTheOthersAreWritten() throws IOException {
        box.write(MAIN, "mine").toFile().setReadOnly();
        box.run("skills sync --target all --yes").refused("SKILL.md is read-only");
        assertThat(box.dir.resolve(MAIN)).hasContent("mine");
        assertThat(box.dir.resolve(MAIN.replace(".claude", ".agents"))).hasContent(BUNDLED);
    }
}
