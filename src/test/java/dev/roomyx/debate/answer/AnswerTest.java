package dev.roomyx.debate.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Turn;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.run.RoomResult;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    private Answer answer() {
        return Answer.of(box.room());
    }

    private void score(long pitch, int score, String... scorers) {
        for (String scorer : scorers) {
            box.say(scorer, "reason of " + scorer, "--in-reply-to " + pitch + " --score " + score);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "As before, but sharded by customer so that it scales.",
                "**Sharded**\nSame as #1, with a shard for each customer.",
                "Wie zuvor."
            })
    void aRevisionThatLeansOnItsPredecessorIsShownWithIt(String revision) {
        box.say("ann", "A jobs table\nWorkers poll it.", "--kind pitch");
        box.say("ann", revision, "--kind pitch --in-reply-to 1");
        score(2, 70, "bo", "cy");

        assertThat(answer().proposal().text())
                .endsWith(revision)
                .contains("It was then revised in #", "Workers poll it.");
        assertThat(answer().proposal().title()).doesNotStartWith("As before");
        assertThat(answer().rejected()).isEmpty();
        assertThat(box.run("room answer r.jsonl").ok()).contains("Workers poll it.");
    }

    @Test
    void aWholeRevisionStandsAloneAndKeepsItsFencesLanguage() {
        box.say("ann", "A jobs table\nWorkers poll it.", "--kind pitch");
        box.say(
                "ann",
                "A jobs table\n```sql title=<b>\nLISTEN jobs;\n```\n## Risks\n<img src=x>",
                "--kind pitch --in-reply-to 1");
        score(2, 70, "bo", "cy");

        for (String command : List.of("room answer r.jsonl", "room report r.jsonl --format adr")) {
            assertThat(box.run(command).ok())
                    .contains("```sql\nLISTEN jobs;", "**Risks**", "\\<img")
                    .doesNotContain("Workers poll", "\n## Risks");
        }
        assertThat(box.run("room report r.jsonl").ok()).contains("> ```sql\n", "([#3](#m3))", "<a id=\"m3\"></a>");
    }

    @Test
    void aScoreBelowTheFailMarkIsDissent() {
        box.say("ann", "A", "--kind pitch");
        score(1, 95, "bo");
        score(1, 40, "cy");

        assertThat(answer().dissent()).containsExactly(new AnswerPoint("reason of cy", 3, "cy"));
    }

    @Test
    void theNewerRulesApplyOnlyToLinesThatAreMarkedWithThem() throws IOException {
        box.say("owner", "Redis", "--kind pitch");
        box.say("ann", "Durable?", "--kind challenge --in-reply-to 1");
        box.say("bo", "With AOF.", "--kind answer --in-reply-to 2");
        score(1, 78, "ann", "bo");
        box.run("room edit r.jsonl --pass 75 --quorum 1").ok();
        Candidate marked = answer().verdict().candidate(1);
        assertThat(marked.status()).isEqualTo(Standing.PASSED);
        assertThat(marked.openChallenges()).isEmpty();

        box.write("old.jsonl", box.read("r.jsonl").replaceAll(",\"rule\":\"\\w+\"", ""));
        Candidate stored = Answer.of(box.workspace().logs().open(box.dir.resolve("old.jsonl")))
                .verdict()
                .candidate(1);
        assertThat(stored.status()).isEqualTo(Standing.UNSCORED);
        assertThat(stored.openChallenges()).containsExactly(2L);

        box.run("room edit r.jsonl --max 90").ok();
        assertThat(answer().outcome()).isEqualTo(AnswerOutcome.NONE);
    }

    @Test
    void aRuledOutCandidateIsNeverTheAnswerAndEveryCitationExists() throws IOException {
        String state = box.read("r.jsonl");
        Set<AnswerOutcome> outcomes = EnumSet.noneOf(AnswerOutcome.class);
        for (int seed = 0; seed < 600; seed++) {
            RandomLog random = new RandomLog(new Random(seed));
            Path file = box.write(seed + ".jsonl", state + random.lines());
            Answer answer = Answer.of(box.workspace().logs().open(file));
            outcomes.add(answer.outcome());

            if (answer.choice().candidate() != null) {
                assertThat(random.ruledOut)
                        .as("seed %d", seed)
                        .doesNotContain(answer.choice().candidate().seq());
            }
            Matcher cited =
                    Pattern.compile("\"seq\":(\\d+)").matcher(answer.toJson().toString());
            assertThat(cited.results().map(match -> Long.valueOf(match.group(1))))
                    .as("seed %d", seed)
                    .isSubsetOf(random.seqs);
            assertThat(AnswerMarkdown.of(answer)).startsWith("# ");
        }
        assertThat(outcomes).containsExactlyInAnyOrder(AnswerOutcome.values());
    }

    /** Messages of every sort with gaps in their seqs, ending in a brief that cites real and missing ones. */
    private static final class RandomLog {
        final List<Long> seqs = new ArrayList<>();
        final Set<Long> ruledOut = new HashSet<>();
        private final Map<Long, String> authors = new LinkedHashMap<>();
        private final Random random;

        RandomLog(Random random) {
            this.random = random;
        }

        String lines() {
            StringBuilder lines = new StringBuilder();
            for (long seq = 1; seq < 60; seq += 1 + random.nextInt(2)) {
                seqs.add(seq);
                lines.append(next(seq).put("type", "message").put("seq", seq).put("body", "text " + seq))
                        .append('\n');
            }
            return lines.toString();
        }

        private JsonObject next(long seq) {
            String seat = List.of("ann", "bo", "cy").get(random.nextInt(3));
            JsonObject message = new JsonObject().put("from", seat).put("kind", "status");
            int roll = random.nextInt(100);
            if (authors.isEmpty() || (roll < 8 && seq < 55)) {
                authors.put(seq, seat);
                return message.put("kind", "pitch");
            }
            long pitch = List.copyOf(authors.keySet()).get(random.nextInt(authors.size()));
            message.put("in_reply_to", pitch);
            if (seq >= 55) {
                return message.put("act", "risk")
                        .put("about", pitch)
                        .put("in_reply_to", 1 + random.nextInt(70))
                        .put("turn", new Turn(seat, 1, "brief", Turn.SPOKE, 1, "test", null, 1));
            }
            if (roll < 14) {
                String kind = roll < 11 ? "veto" : "accept";
                if (kind.equals("veto")) {
                    ruledOut.add(pitch);
                }
                return message.put("from", "owner")
                        .put("command", new JsonObject().put("id", "cmd-" + seq).put("kind", kind));
            }
            if (roll < 22) {
                if (seat.equals(authors.get(pitch))) {
                    ruledOut.add(pitch);
                }
                return message.put("act", "withdraw");
            }
            return message.put("kind", "vote")
                    .put("score", 50 + random.nextInt(51))
                    .put("vote", roll < 30 ? "no" : "yes");
        }
    }

    @Test
    void aTitleSkipsAGreetingAndEndsWithItsFirstSentence() {
        box.say("ann", "Sure! Here's my proposal:\n\n**Amazon SQS** with a DLQ", "--kind pitch");
        box.say(
                "bo",
                "Redis Streams. We already run Redis for the cache, so nothing new is needed, and groups share the work.",
                "--kind pitch");

        assertThat(answer().rejected())
                .extracting(AlternativeCandidate::title)
                .contains("Amazon SQS with a DLQ", "Redis Streams");
    }

    @Test
    void aLoweredBarIsToldAndExcerptsAreNoConsequences() {
        box.say("ann", "Redis", "--kind pitch");
        box.say("bo", "Not good enough.", "--in-reply-to 1 --score 70");
        box.say("cy", "It can lose jobs.", "--in-reply-to 1 --score 70");
        box.run("room edit r.jsonl --pass 70").ok();

        assertThat(box.run("room report r.jsonl --format adr").ok())
                .contains("The owner lowered that mark from 80.", "Bo: Not good enough.")
                .doesNotContain("Good:");
    }

    @ParameterizedTest
    @CsvSource({
        "constraint cheap,a constraint",
        "veto vendors,a veto",
        "goal_edit other --goal other,a change of the goal"
    })
    void voidScoresAreToldUntilTheyAreGivenAgain(String command, String cause) {
        box.say("ann", "A", "--kind pitch");
        score(1, 90, "bo", "cy");
        box.run(
                        "room ack r.jsonl --record",
                        box.run("room steer r.jsonl " + command).json().string("id"))
                .ok();

        assertThat(answer().voidScores().candidates().get(1L).score()).isEqualTo(90);
        assertThat(RoomResult.of(box.room()).summary().outcome()).isEqualTo("Scores void");
        for (String output :
                List.of("answer", "answer --json", "report", "report --format html", "report --format adr")) {
            assertThat(box.run("room " + output + " r.jsonl").ok())
                    .contains("scores and votes are void, because " + cause, "when the room is continued");
        }

        score(1, 70, "bo", "cy");
        assertThat(answer().voidScores()).isNull();
    }
}
