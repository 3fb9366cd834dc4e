package dev.roomyx.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two branches of a log each have a pitch with seq 1, and the scores of the second seem to be for the first. */
class MergedLogTest {
    private static final String OURS = """
            {"type":"message","seq":1,"from":"ann","kind":"pitch","body":"Redis"}
            """;
    private static final String THEIRS = """
            {"type":"message","seq":1,"from":"ann","kind":"pitch","body":"Postgres"}
            {"type":"message","seq":2,"from":"bo","kind":"vote","in_reply_to":1,"score":90,"body":"Good"}
            {"type":"message","seq":3,"from":"cy","kind":"vote","in_reply_to":1,"score":90,"body":"Good"}
            """;
    private static final String WARNING = "may be counted for the wrong pitch";

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "verdict",
                "verdict --json",
                "answer",
                "answer --json",
                "report",
                "report --format html",
                "report --format adr"
            })
    void everyResultCarriesAWarning(String command) throws IOException {
        box.appendRaw(OURS + THEIRS);
        Outcome outcome = box.run("room " + command + " r.jsonl");
        assertThat(outcome.ok()).contains(WARNING, "roomyx room check");
        assertThat(outcome.err()).contains("Warning: seqs repeat or fall");
    }

    @Test
    void theWarningReachesARemoteReaderOfTheVerdict() throws IOException {
        box.appendRaw(OURS + THEIRS);
        Verdict received =
                Verdict.fromJson(box.run("room verdict r.jsonl --json").json());
        assertThat(received.warnings()).singleElement().asString().contains(WARNING);
    }

    @Test
    void checkSaysWhatToDoAndRepairDoesNotCallTheLogSound() throws IOException {
        box.appendRaw("<<<<<<< HEAD\n" + OURS + "=======\n" + THEIRS + ">>>>>>> other\n");
        Outcome check = box.run("room check r.jsonl");
        check.refused("keep the lines of one branch", "git checkout --ours");
        assertThat(check.err())
                .as("a repair would remove the markers of the conflict")
                .doesNotContain("room repair");
        assertThat(check.out()).contains("line 5: seq 1 repeats");

        assertThat(box.run("room repair r.jsonl").err()).contains("keep the lines of one branch");
        assertThat(box.run("room repair r.jsonl").err()).contains("keep the lines of one branch");
    }

    @Test
    void aRunRefusesTheLogBeforeItCallsASeat() throws IOException {
        box.appendRaw(OURS + THEIRS);
        try (FakeModel model = new FakeModel(request -> Debater.of(request).scoring(90))) {
            box.environment.put("OPENAI_BASE_URL", model.url());
            box.run("run r.jsonl --agent openai:fake").refused("same seq, 1", "roomyx room check");
            assertThat(model.requests).isEmpty();
        }
    }

    @Test
    void oneBranchAloneGetsNoWarning() throws IOException {
        box.appendRaw(THEIRS);
        Outcome outcome = box.run("room answer r.jsonl --json");
        assertThat(outcome.ok() + outcome.err()).contains("Postgres").doesNotContainIgnoringCase("warning");
    }
}
