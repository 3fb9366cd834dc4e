package dev.roomyx.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LevelledScoresTest {
    private static final List<String> SEATS = List.of("ann", "bo", "cy");

    private Sandbox box;

    @BeforeEach
    void createRoom(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.run("room new r.jsonl --goal Choose --roster ann:Ann,bo:Bo,cy:Cy").ok();
    }

    /** Has each seat pitch, and score the others' pitches with its row of marks. */
    private List<Double> scoresAfter(int[]... marks) {
        SEATS.forEach(seat -> box.say(seat, "The plan of " + seat, "--kind", "pitch"));
        for (int scorer = 0; scorer < marks.length; scorer++) {
            for (int pitch = 0; pitch < marks.length; pitch++) {
                if (pitch != scorer) {
                    box.say(
                            SEATS.get(scorer),
                            "Why",
                            "--kind",
                            "vote",
                            "--in-reply-to",
                            "" + (pitch + 1),
                            "--score",
                            "" + marks[scorer][pitch]);
                }
            }
        }
        return scores();
    }

    private List<Double> scores() {
        return Answer.of(box.room()).verdict().candidates().stream()
                .map(Candidate::score)
                .toList();
    }

    @Test
    void theWorstPlanGainsNothingFromEscapingItsHarshAuthor() {
        assertThat(scoresAfter(new int[] {0, 90, 84}, new int[] {94, 0, 84}, new int[] {64, 60, 0}))
                .containsExactly(94.0, 90.0, 84.0);
    }

    @Test
    void aLogWithoutTheRuleKeepsItsMedians() throws IOException {
        scoresAfter(new int[] {0, 90, 84}, new int[] {94, 0, 84}, new int[] {64, 60, 0});
        box.write("r.jsonl", box.read("r.jsonl").replace(",\"rule\":\"levels_scorers\"", ""));

        assertThat(scores()).containsExactly(79.0, 75.0, 84.0);
    }

    @Test
    void twoSeatsThatAgreeOutweighOneThatScoresThemDown() {
        assertThat(scoresAfter(new int[] {0, 90, 10}, new int[] {90, 0, 10}, new int[] {10, 10, 0}))
                .containsExactly(90.0, 90.0, 10.0);
    }

    @Test
    void twoSeatsThatOnlyScoreEachOtherCannotBeCompared() {
        box.run("room new two.jsonl --goal Choose --roster ann:Ann,bo:Bo").ok();
        for (String line : List.of(
                "ann --kind pitch",
                "bo --kind pitch",
                "bo --kind vote --in-reply-to 1 --score 70",
                "ann --kind vote --in-reply-to 2 --score 90")) {
            box.run("room append two.jsonl --body Words --from " + line).ok();
        }

        assertThat(box.run("room answer two.jsonl").ok()).contains("#2 and #1 cannot be compared");
    }

    @Test
    void addingAConstantToOneScorersMarksNeverChangesTheOrder() {
        Random random = new Random(1);
        for (int room = 0; room < 2_000; room++) {
            int seats = 3 + random.nextInt(10);
            String shifted = "s" + random.nextInt(seats);
            double constant = random.nextInt(61) - 30;
            Map<Long, Map<String, Double>> before = new LinkedHashMap<>();
            Map<Long, Map<String, Double>> after = new LinkedHashMap<>();
            for (long pitch = 0; pitch < seats; pitch++) {
                for (int place = 1; place <= Math.min(seats - 1, 5); place++) {
                    String scorer = "s" + (pitch + place) % seats;
                    double mark = 30 + 5 * random.nextInt(9);
                    before.computeIfAbsent(pitch, key -> new LinkedHashMap<>()).put(scorer, mark);
                    after.computeIfAbsent(pitch, key -> new LinkedHashMap<>())
                            .put(scorer, scorer.equals(shifted) ? mark + constant : mark);
                }
            }

            assertThat(order(after))
                    .as("%s with %s for %s", before, constant, shifted)
                    .isEqualTo(order(before));
        }
    }

    /** Returns how each candidate compares with each other, ties included. */
    private static List<Integer> order(Map<Long, Map<String, Double>> marks) {
        ScoreLeveller levelled = new ScoreLeveller(marks, 100);
        List<Double> scores = marks.keySet().stream().map(levelled::scoreOf).toList();
        assertThat(scores).allMatch(score -> score <= 100);
        return scores.stream()
                .flatMap(one -> scores.stream().map(one::compareTo))
                .toList();
    }
}
