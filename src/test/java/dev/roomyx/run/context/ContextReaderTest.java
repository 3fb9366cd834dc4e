package dev.roomyx.run.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.platform.git.Git;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextReaderTest {
    private Sandbox box;
    private ContextReader reader;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        reader = new ContextReader(box.dir, new Git(Map.of("HOME", box.home.toString())));
    }

    private void gitInit(Path folder) throws Exception {
        assertThat(new ProcessBuilder("git", "init", "-q", folder.toString())
                        .start()
                        .waitFor())
                .isZero();
    }

    private List<String> leftOut() {
        return reader.leftOut().stream()
                .map(entry -> entry.name() + ": " + entry.reason())
                .toList();
    }

    @Test
    void aFolderLeavesOutWhatDoesNotBelongInAPromptAndSaysSo() throws Exception {
        gitInit(box.dir);
        gitInit(box.dir.resolve("docs/nested"));
        box.write(".gitignore", "*.log\nbuild/\n");
        box.write("docs/nested/.gitignore", "local.txt\n");
        for (String name : List.of(
                "plan one.md",
                "run.log",
                "build/out.txt",
                "nested/local.txt",
                ".env.production",
                ".env.example",
                "secrets.yaml",
                "SecretService.java")) {
            box.write("docs/" + name, "\uFEFFtext\r\n");
        }

        Files.write(box.dir.resolve("docs/film.bin"), new byte[3 << 20]);
        Files.write(box.dir.resolve("docs/latin.txt"), new byte[] {'a', (byte) 0xE9, 'b'});
        Files.createSymbolicLink(box.dir.resolve("docs/outside"), box.home);

        reader.add(box.dir.resolve("docs"));

        assertThat(reader.texts())
                .extracting(ContextText::name)
                .containsExactly(
                        "docs/.env.example", "docs/SecretService.java", "docs/nested/.gitignore", "docs/plan one.md");
        assertThat(reader.texts().get(3).text()).isEqualTo("text\n");
        assertThat(leftOut())
                .containsExactly(
                        "docs/.env.production: may hold secrets",
                        "docs/build/: ignored by git",
                        "docs/film.bin: binary, or not UTF-8",
                        "docs/latin.txt: binary, or not UTF-8",
                        "docs/nested/local.txt: ignored by git",
                        "docs/outside: a link",
                        "docs/run.log: ignored by git",
                        "docs/secrets.yaml: may hold secrets");
    }

    @Test
    void aFileThatIsNamedIsTakenOnceWhateverItIs() throws IOException {
        box.write("a.md", "a");
        reader.add(box.write(".env", "KEY=1"));
        reader.add(box.dir);

        assertThat(reader.texts()).extracting(ContextText::name).containsExactly(".env", "a.md");
        assertThat(leftOut()).isEmpty();
    }

    @Test
    void aFolderWithNothingToTakeIsRefused() throws Exception {
        gitInit(box.dir);
        box.write(".gitignore", "build/\n");
        box.write("build/deep/out.txt", "x");

        assertThatThrownBy(() -> reader.add(box.dir.resolve("build")))
                .hasMessageContaining("no file that can be context (ignored by git)");
        assertThatThrownBy(() -> reader.add(box.dir.resolve("build/deep")))
                .hasMessageContaining("no file that can be context (ignored by git)");
    }

    @Test
    void aPipedDiffLosesItsFilesOfSecrets() {
        String code = "diff --git a/Pay.java b/Pay.java\n@@ -0,0 +1 @@\n+pay();\n";

        reader.addPiped(
                ("diff --git a/my app/.pgpass b/my app/.pgpass\n@@ -0,0 +1 @@\n+db:5432:shop:app:hunter2\n" + code)
                        .getBytes(UTF_8));

        assertThat(reader.texts().get(0).text()).endsWith(code).doesNotContain("hunter2");
        assertThat(leftOut()).containsExactly("my app/.pgpass in stdin: may hold secrets");
    }
}
