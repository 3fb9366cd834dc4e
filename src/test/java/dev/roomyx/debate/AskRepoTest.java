package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Act;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A question whose seats look things up in the repository. */
class AskRepoTest extends RunFixture {
    private static final String ASK = "ask --log r.jsonl --quick --agent openai:fake ";
    private static final String KEY = "AKIA" + "Q3EGRT5NWY7HZX2B";

    private Repository repository;

    @BeforeEach
    void createRepository() throws Exception {
        repository = new Repository(box);
        box.write("src/Pay.java", "class Pay {\n  void refund() {}\n  String key = \"" + KEY + "\";\n}\n");
        box.write("src/Shop.java", "pay.refund();\n");
        box.write(".env", "PASSWORD=refund-hunter2");
        box.write("big.psd", "version https://git-lfs.github.com/spec/v1\noid sha256:abc\n");
        Files.createSymbolicLink(box.dir.resolve("link.txt"), Path.of(".env"));
        repository.commitAll();
        box.write("notes.txt", "refund-untracked");
        box.write("../outside.txt", "refund-outside");
    }

    /** Has the builder look these up once before its draft, and returns the prompt with the answers. */
    private String answersTo(String... keysAndValues) {
        List<JsonObject> lookups = IntStream.range(0, keysAndValues.length / 2)
                .mapToObj(index -> new JsonObject()
                        .put("kind", "lookup")
                        .put(keysAndValues[2 * index], keysAndValues[2 * index + 1]))
                .toList();
        script(turn -> turn.is("builder", "pitch") && !turn.prompt().contains("<lookup ")
                ? Debater.say(lookups)
                : turn.scoring(90));
        box.run(ASK + "--repo Why?").ok();
        return asked().stream()
                .filter(turn -> turn.is("builder", "pitch"))
                .toList()
                .get(1)
                .prompt();
    }

    @Test
    void aSeatReadsAndSearchesTheWorkingTreeAndThoseWhoCheckItSeeTheSame() throws IOException {
        box.write("src/Shop.java", "\npay.REFUND(edited);\n");

        assertThat(answersTo("path", "Pay.java:1-2", "search", "refund(", "path", "src/"))
                .contains(
                        "<repository>",
                        "src/Pay.java has 4 lines.\n1 class Pay {\n2   void refund() {}\n</lookup>",
                        "src/Shop.java:2: pay.REFUND(edited);",
                        "\nsrc/Pay.java\nsrc/Shop.java\n</lookup>");
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("score"))
                .hasSize(3)
                .allMatch(turn -> turn.prompt().contains("pay.REFUND(edited)"));
        assertThat(messages())
                .filteredOn(message -> message.does(Act.LOOKUP))
                .singleElement()
                .satisfies(note -> assertThat(note.marks().lookups()).hasSize(3));
    }

    @Test
    void nothingSecretUntrackedOrOutsideIsServed() {
        String prompt = answersTo(
                "path",
                ".env",
                "path",
                "link.txt",
                "path",
                "notes.txt",
                "path",
                "../outside.txt",
                "path",
                ".git/config",
                "path",
                "src/Pay.java",
                "search",
                "refund-",
                "path",
                "big.psd");

        assertThat(prompt)
                .contains("[masked: ", "stored in Git LFS")
                .doesNotContain(KEY, "hunter2", "refund-untracked", "refund-outside", "[core]");
    }

    @Test
    void aSearchTellsNothingOfAMaskedKey() {
        assertThat(answersTo("search", "AKIAQ3")).contains("No file that you may see has this text.");
    }

    @Test
    void aSeatThatOnlyEverLooksUpIsStoppedAndCountsAsAbsent() {
        script(turn -> turn.is("builder", "pitch")
                ? Debater.say(List.of(Debater.message("lookup", "More.").put("path", "src")))
                : turn.scoring(90));

        box.run(ASK + "--repo Why?").ok();

        assertThat(asked()).filteredOn(turn -> turn.is("builder", "pitch")).hasSize(5);
        assertThat(turns()).contains("1 pitch builder absent");
    }

    @Test
    void anAnswerThatOverflowsTheModelIsLeftOut() throws Exception {
        box.write("long.txt", "some long line\n".repeat(1_000));
        repository.commitAll();
        script(turn -> {
            if (turn.prompt().length() > 8_000) {
                return new FakeModel.Fail(400, "This model's maximum context length is 2048 tokens.");
            }
            return turn.is("builder", "pitch") && !turn.prompt().contains("<lookup")
                    ? Debater.say(List.of(Debater.message("lookup", "More.").put("path", "long.txt")))
                    : turn.scoring(90);
        });

        box.run(ASK + "--repo Why?").ok();

        assertThat(turns()).allMatch(turn -> turn.endsWith("spoke"));
    }

    @Test
    void withoutTheFlagANamedFileIsSaidToBeUnseen() {
        assertThat(box.run(ASK, "Is Pay.java safe on Node.js, e.g. beside src/Shop.java?", "--context", "src/Shop.java")
                        .err())
                .containsSubsequence("the seats cannot see Pay.java. ", "pitch");
        assertThat(model.requests).noneMatch(request -> request.all().contains("lookup"));
    }
}
