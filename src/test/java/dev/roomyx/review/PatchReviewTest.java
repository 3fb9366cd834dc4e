package dev.roomyx.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A patch on stdin. */
class PatchReviewTest extends PullRequestFixture {
    private static final String PIPED = "review - --agent openai:fake";

    @ParameterizedTest
    @CsvSource({
        "feature, diff main..feature",
        "main, diff main..feature",
        "main, format-patch -1 --stdout feature",
        "main, diff --no-prefix --color main..feature"
    })
    void findingsArePlacedInTheSourceWhetherOrNotThePatchIsApplied(String checkedOut, String command) throws Exception {
        repository.git("switch -q " + checkedOut);

        assertThat(box.pipe(repository.git(command).replace("\n", "\r\n"), PIPED)
                        .ok())
                .contains("src/Pay.java:10: high: Division", "src/Pay.java:25: low: Far away");
    }

    @Test
    void withoutItsFilesTheHunksAreReviewedAtTheirOwnLines() throws Exception {
        byte[] patch = repository.git("diff main..feature").getBytes(UTF_8);

        assertThat(box.run(Files.createDirectory(box.home.resolve("empty")), patch, PIPED)
                        .ok())
                .contains("src/Pay.java:10: high: Division");
        assertThat(asked().get(0).prompt()).contains("...\n7   step(7);").doesNotContain("not in the patch");
    }

    @Test
    void aFileThatARecursiveDiffOnlyNamesFailsTheGate() {
        scriptFindings();

        Outcome review = box.pipe(
                "Only in new: evil.py\ndiff -ru old/x.py new/x.py\n--- old/x.py\t2026-01-02\n+++ new/x.py\t2026-01-02\n@@ -1 +1 @@\n-a\n+b\n",
                PIPED + " --fail-on high");

        assertThat(review.code()).isEqualTo(1);
        assertThat(review.out()).contains("new/evil.py (named in the patch without its text");
        assertThat(asked().get(0).prompt()).contains("<file path=\"x.py\" change=\"modified\">");
    }

    @Test
    void aPatchCannotHaveAFileReadThatGitDoesNotTrack() throws IOException {
        box.write("notes.txt", "known\nprivate\n");

        box.pipe("--- a/notes.txt\n+++ b/notes.txt\n@@ -1 +1,2 @@\n known\n+added\n", PIPED)
                .ok();

        assertThat(model.requests)
                .isNotEmpty()
                .noneMatch(request -> request.all().contains("private"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Hello|holds no patch",
                "--- a/x~+++ b/x~@@ -1,3 +1,3 @@~ a~-b|cut short",
                "--- a/x~+++ b/x~@@ -1 +1 @@~-a~+b~+hidden|damaged",
                "--- a/x~+++ b/x~@@ -1 +1 @@~-a~+b~--- a/x~+++ b/x~@@ -1 +1 @@~-b~+c|more than once",
                "--- a/x~+++ b/x~@@ -1 +999999999 @@~-a~+b|500,000 lines",
                "diff --cc x|of a merge"
            })
    void aPatchThatCannotBeReadIsRefused(String patch, String cause) {
        box.pipe(patch.replace('~', '\n'), PIPED).refused(cause);
    }
}
