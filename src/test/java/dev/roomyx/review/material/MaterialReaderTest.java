package dev.roomyx.review.material;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.log.OmittedFile;
import dev.roomyx.platform.git.Git;
import dev.roomyx.testing.Repository;
import dev.roomyx.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaterialReaderTest {

    private Sandbox box;
    private Repository repository;
    private MaterialReader reader;

    @BeforeEach
    void setUp(@TempDir Path root) throws Exception {
        box = new Sandbox(root);
        repository = new Repository(box);
        reader = readerIn(box.dir);
    }

    private MaterialReader readerIn(Path directory) {
        return new MaterialReader(directory, new Git(box.environment), file -> false, List.of());
    }

    private static String numberedLines(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "line " + number + "\n")
                .collect(joining());
    }

    private static String shown(Material material) {
        return material.parts().stream().map(MaterialPart::render).collect(joining("\n"));
    }

    private static List<String> paths(Material material) {
        return material.files().stream().map(ReviewedFile::path).toList();
    }

    @Test
    void aBranchIsItsCommitsItsEditsAndItsUntrackedFilesButNotWhatMainDidSince() throws Exception {
        box.write(".gitignore", "build/\n");
        box.write("src/edited.txt", numberedLines(200));
        repository.commitAll();
        repository.git("branch feature");
        box.write("later-on-main.txt", "x\n");
        repository.commitAll();
        repository.git("switch -q feature");
        box.write("committed.txt", "x\n");
        repository.commitAll();
        box.write("src/edited.txt", numberedLines(200).replace("line 100\n", "changed\n"));
        box.write("untracked.txt", "x\n");
        box.write("build/ignored.txt", "x\n");
        box.write(".roomyx/rooms/logs/old.jsonl", "x\n");

        Material material = readerIn(box.dir.resolve("src")).branch(List.of());

        assertThat(paths(material)).containsExactly("committed.txt", "src/edited.txt", "untracked.txt");
        assertThat(shown(material))
                .contains(
                        "...\n75   line 75\n", "100 - line 100\n100 + changed\n101   line 101\n", "125   line 125\n...")
                .doesNotContain("line 74\n");
        assertThat(material.leftOut()).isEmpty();
    }

    @Test
    void stagedIsTheIndexEvenBeforeTheFirstCommit() throws Exception {
        box.write("a.txt", "staged\n");
        repository.git("add a.txt");
        box.write("a.txt", "edited since\n");
        box.write("b.txt", "untracked\n");

        assertThat(shown(reader.staged(List.of()))).contains("1 + staged").doesNotContain("edited", "untracked");
        assertThat(shown(reader.branch(List.of()))).contains("1 + edited since", "1 + untracked");
        assertThatThrownBy(() -> reader.range("HEAD~1..HEAD", List.of())).hasMessageContaining("no commits yet");
    }

    @Test
    void renamesDeletionsLinksAndSubmodulesAreEachShownOrListed() throws Exception {
        box.write("moved.txt", "only moved\n");
        box.write("old name.txt", numberedLines(20));
        box.write("gone.txt", "first\nsecond\n");
        repository.commitAll();
        repository.git("mv moved.txt moved2.txt");
        repository.git("mv", "old name.txt", "new [name]*.txt");
        box.write("new [name]*.txt", numberedLines(21));
        repository.git("rm -q gone.txt");
        Files.createSymbolicLink(box.dir.resolve("link"), box.home.resolve(".gitconfig"));
        repository.git("add -A");
        repository.git("update-index --add --cacheinfo 160000," + repository.git("rev-parse HEAD") + ",module");

        Material material = reader.staged(List.of());

        assertThat(shown(material))
                .contains(
                        "change=\"deleted\">\n1 - first\n2 - second\n",
                        "path=\"new [name]*.txt\" change=\"renamed from old name.txt\"",
                        "21 + line 21");
        assertThat(material.leftOut())
                .containsExactly(
                        OmittedFile.unread("link", "a link"),
                        OmittedFile.unread("module", "a submodule"),
                        OmittedFile.harmless("moved2.txt", "renamed from moved.txt, with no line changed"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void binariesLockFilesAndSecretsAreLeftOutUnlessNamed(boolean tracked) throws Exception {
        repository.commitAll();
        box.write("logo.png", "PNG\0");
        box.write("web/package-lock.json", "{}\n");
        box.write(".env", "KEY=1\n");

        if (tracked) {
            repository.git("add -A");
        }

        assertThat(reader.branch(List.of()).parts()).isEmpty();
        assertThat(reader.branch(List.of()).leftOut())
                .extracting(OmittedFile::path)
                .containsExactly(".env", "logo.png", "web/package-lock.json");
        assertThat(paths(reader.range("HEAD", List.of(box.dir.resolve(".env"), box.dir.resolve("web")))))
                .containsExactly(".env");
        assertThat(paths(reader.files(List.of(box.dir.resolve("web/package-lock.json")))))
                .containsExactly("web/package-lock.json");
    }

    @Test
    void crlfAndAByteOrderMarkGiveWhatACleanFileGives() throws Exception {
        box.write("a.txt", "one\n\ntwo\n");
        String clean = shown(reader.branch(List.of()));

        box.write("a.txt", "\uFEFFone\r\n\r\ntwo\r\n");
        assertThat(shown(reader.branch(List.of()))).isEqualTo(clean);
        repository.git("add a.txt");
        assertThat(shown(reader.branch(List.of()))).isEqualTo(clean);
    }

    @Test
    void theUsersConfigChangesNothingAndRunsNothing() throws Exception {
        box.write("a.txt", "one\n\n@@ two\n");
        repository.commitAll();
        box.write("a.txt", "one\n\n@@ two\ndiff --git three");
        String plain = shown(reader.branch(List.of()));
        repository.git("config diff.external", "touch ran #");
        repository.git("config diff.suppressBlankEmpty true");
        repository.git("config color.ui always");
        box.environment.put("GIT_DIFF_OPTS", "--unified=0");

        assertThat(shown(reader.branch(List.of()))).isEqualTo(plain).contains("4 + diff --git three");
        assertThat(box.dir.resolve("ran")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nope..HEAD", "HEAD...nope", "--output=written", "HEAD..--output=written", "^HEAD"})
    void aRangeIsNeverAnOption(String range) throws Exception {
        repository.commitAll();

        assertThatThrownBy(() -> reader.range(range, List.of())).hasMessageContaining("has no revision");
        assertThat(box.dir.resolve("written")).doesNotExist();
    }

    @Test
    void aPathIsNeverAnOptionAndAMistypedOneIsRefused() throws Exception {
        box.write("--output=written", "x\n");
        repository.git("add -A");

        assertThat(paths(reader.staged(List.of(box.dir.resolve("--output=written")))))
                .containsExactly("--output=written");
        assertThatThrownBy(() -> reader.staged(List.of(box.dir.resolve("typo"))))
                .hasMessageContaining("does not exist");
    }

    @Test
    void theSubjectNamesItsPathsInWords() throws Exception {
        Path a = box.write("a.txt", "a\n");
        Path b = box.write("b.txt", "b\n");
        repository.git("add -A");

        assertThat(reader.staged(List.of(a, b, a)).subject())
                .isEqualTo("the staged changes, limited to a.txt and b.txt");
        assertThat(reader.staged(List.of(box.dir, a)).subject()).isEqualTo("the staged changes");
        assertThat(reader.files(List.of(a, b)).subject()).isEqualTo("a.txt and b.txt");
        assertThat(reader.files(List.of(box.dir, a)).subject()).isEqualTo("the whole repository");
    }

    @Test
    void anUnknownDefaultBranchIsNotGuessed() throws Exception {
        repository.commitAll();
        repository.git("branch -m develop");
        assertThat(reader.branch(List.of()).subject()).isEqualTo("the changes against develop");

        repository.git("switch -q -c feature");
        assertThatThrownBy(() -> reader.branch(List.of())).hasMessageContaining("Cannot tell the default branch");
    }

    @Test
    void outsideARepositoryOnlyNamedFilesCanBeReviewed() throws Exception {
        Path plan = box.write("../plan.md", "# Plan\n");
        Files.createDirectories(box.home.resolve(".git"));

        assertThatThrownBy(() -> readerIn(box.home).branch(List.of()))
                .hasMessageContaining("is not in a git repository");
        assertThat(shown(readerIn(box.home).files(List.of(plan.normalize()))))
                .contains("<file path=\"plan.md\">\n1   # Plan\n");
    }

    @Test
    void aLongDiffIsDividedWithoutLosingALine() throws Exception {
        box.write("long.txt", numberedLines(50_000));
        box.write("short.txt", "x\n");
        repository.git("add -A");

        List<MaterialPart> parts = reader.branch(List.of()).parts();

        assertThat(parts)
                .hasSizeGreaterThan(10)
                .allSatisfy(part -> assertThat(part.render()).hasSizeLessThan(65_000));
        assertThat(parts.stream()
                        .flatMap(part -> part.excerpts().stream())
                        .mapToInt(excerpt -> excerpt.lines().size())
                        .sum())
                .isEqualTo(50_001);
    }

    @Test
    void tooManyFilesAreRefused() throws Exception {
        for (int number = 0; number <= 2_000; number++) {
            box.write("many/" + number, "x");
        }

        assertThatThrownBy(() -> reader.branch(List.of())).hasMessageContaining("2001 files, and the limit is 2000");
    }

    @Test
    void tooManyLinesAreRefusedAlthoughTheirBytesAreFew() throws Exception {
        box.write("short-lines.txt", "x\n".repeat(500_001));

        assertThatThrownBy(() -> reader.branch(List.of())).hasMessageContaining("limit of 500,000 lines");
    }

    @Test
    void duringAMergeTheOtherSidesCommitsAreNotThisBranchs() throws Exception {
        repository.commitAll();
        repository.git("branch feature");
        box.write("theirs.txt", "x\n");
        repository.commitAll();
        repository.git("switch -q feature");
        box.write("mine.txt", "x\n");
        repository.commitAll();
        repository.git("merge -q --no-commit main");

        assertThat(paths(reader.branch(List.of()))).containsExactly("mine.txt");
    }
}
