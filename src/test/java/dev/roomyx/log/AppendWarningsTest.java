package dev.roomyx.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A message that will not have the effect that its author expects is not appended in silence. */
class AppendWarningsTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        box.say("ann", "Redis", "--kind pitch");
    }

    private static String goalChange(String from, String statement, int pass, String quorum) {
        return """
                {"from":"%s","body":"New rules","kind":"goal_edit","change":{"type":"goal_contract","goal_contract":\
                {"version":2,"goal_statement":"%s","criteria":"","quorum":%s,\
                "threshold":{"fail_below":60,"pass_at_or_above":%d,"max":100}}}}""".formatted(from, statement, quorum, pass);
    }

    private Outcome append(String envelope) {
        return box.run("room append r.jsonl --json", envelope);
    }

    @Test
    void aParticipantWhoChangesTheGoalIsNamedAtOnceAndInTheResult() {
        Outcome outcome = append(goalChange("bo", "Pick a queue", 80, "1"));
        assertThat(outcome.ok()).contains("Appended seq 2");
        assertThat(outcome.err()).contains("Warning", "\"bo\"", "changes the goal");
        assertThat(box.run("room verdict r.jsonl").ok()).contains("Bo, who is not the owner, changed the goal in #2");
        assertThat(box.run("room answer r.jsonl").ok()).contains("Bo, who is not the owner, changed the goal in #2");
    }

    @Test
    void aParticipantWhoAddsAnotherIsNamed() {
        Outcome outcome = append("""
                {"from":"bo","body":"A friend","kind":"add_participant",\
                "change":{"type":"roster","add":[{"id":"di","name":"Di"}]}}""");
        assertThat(outcome.err()).contains("Warning", "\"bo\"", "changes the roster");
        assertThat(box.run("room verdict r.jsonl").ok()).contains("Bo, who is not the owner, changed the roster in #2");
    }

    @Test
    void aStrangerWhoChangesTheGoalIsNamedInTheResult() {
        append(goalChange("mallory", "Pick a queue", 80, "1")).ok();
        assertThat(box.run("room verdict r.jsonl").ok()).contains("mallory, who is not the owner, changed the goal");
    }

    @Test
    void theOwnersChangeNeedsNoWarning() {
        assertThat(append(goalChange("owner", "Pick a store", 90, "3")).err()).isEmpty();
        assertThat(box.run("room verdict r.jsonl").ok()).contains("Pass at 90").doesNotContain("Warning");
    }

    @ParameterizedTest
    @CsvSource({
        "bo, Pick a queue, 80, 9, quorum of 9",
        "owner, Pick a queue, 80, 4, quorum of 4",
        "owner, Pick a queue, 80, 0, quorum",
        "owner, Pick a queue, 80, 1.5, quorum",
        "owner, Pick a queue, 101, 2, pass mark 101",
        "owner, Pick a queue, 50, 2, fail mark 60",
        "owner, ' ', 80, 2, blank"
    })
    void aGoalThatCannotBeMetIsRefused(String from, String statement, int pass, String quorum, String cause) {
        append(goalChange(from, statement, pass, quorum)).refused(cause, "Nothing was written");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--score 90", "--vote yes"})
    void aBallotFromBeforeTheLastChangeOfTheRulesIsAppendedWithAWarning(String ballot) {
        append(goalChange("owner", "Pick a store", 80, "2")).ok();
        // The log grows past the size at which its index is stored, and the next command stores it.
        box.fill(400);
        box.say("cy", "Go on");

        Outcome stale = box.run("room append r.jsonl --from bo --in-reply-to 1 --body Fine --seen 1 " + ballot);
        assertThat(stale.ok()).contains("Appended seq 404");
        assertThat(stale.err()).contains("Warning", "seq 404 does not count", "changed in seq 2");

        Outcome current = box.run("room append r.jsonl --from bo --in-reply-to 1 --body Fine --seen 2 " + ballot);
        assertThat(current.err()).isEmpty();
    }

    @Test
    void aChangeOfTheRulesEarlierInTheSameBatchCounts() {
        String score = "{\"from\":\"bo\",\"body\":\"Fine\",\"in_reply_to\":1,\"score\":90,\"seen\":1}";
        Outcome outcome =
                box.pipe(goalChange("owner", "Pick a store", 80, "2") + "\n" + score, "room append r.jsonl --many");
        assertThat(outcome.err()).contains("seq 3 does not count");
    }

    @Test
    void aScoreOfOnesOwnPitchIsAppendedWithAWarning() {
        Outcome outcome = box.run("room append r.jsonl --from ann --in-reply-to 1 --body Mine --score 99");
        assertThat(outcome.ok()).contains("Appended seq 2");
        assertThat(outcome.err()).contains("seq 2 does not count", "own pitch");
    }
}
