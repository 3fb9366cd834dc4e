package dev.roomyx.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Vote;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerdictPropertiesTest {
    private static final RoomState STATE = Script.state("ann,bo,cy", 2L);

    private static List<String> randomSteps(Random random) {
        List<String> steps = new ArrayList<>(List.of("ann pitch", "bo pitch"));
        while (steps.size() < 40) {
            String from = List.of("ann", "bo", "cy").get(random.nextInt(3));
            int target = 1 + random.nextInt(random.nextInt(4) == 0 ? steps.size() : 2);
            steps.add(
                    switch (random.nextInt(50)) {
                        case 0 -> "owner veto " + target;
                        case 1 -> "owner constraint";
                        case 2, 3 -> from + " pitch " + target;
                        case 4, 5 -> from + " challenge " + target;
                        case 6, 7, 8, 9 -> from + " answer " + (1 + random.nextInt(steps.size()));
                        default ->
                            from + " vote " + target + " " + (70 + random.nextInt(31)) + " "
                                    + Vote.values()[random.nextInt(3)].word();
                    });
        }
        return steps;
    }

    private static Stream<List<String>> rooms(int count) {
        return LongStream.range(0, count).mapToObj(seed -> randomSteps(new Random(seed)));
    }

    private static List<Message> messages(List<String> steps) {
        return Script.messages(String.join(",", steps));
    }

    @Test
    void aVetoedOrChallengedCandidateNeverWins() {
        List<List<Message>> decided = rooms(1_000)
                .map(VerdictPropertiesTest::messages)
                .filter(log -> Verdict.of(STATE, log).winner() != null)
                .toList();
        assertThat(decided).hasSizeGreaterThan(100).allSatisfy(log -> {
            Candidate winner = Verdict.of(STATE, log).winner();
            for (Message reply : log.stream()
                    .filter(message -> Objects.equals(message.inReplyTo(), winner.seq()))
                    .toList()) {
                assertThat(reply.records(CommandKind.VETO)).isFalse();
                if (reply.is(Kind.CHALLENGE)) {
                    assertThat(log)
                            .anyMatch(answer ->
                                    answer.is(Kind.ANSWER) && Objects.equals(answer.inReplyTo(), reply.seq()));
                }
            }
        });
    }

    @Test
    void nobodysScoreLiftsTheirOwnPitch() {
        rooms(500).forEach(steps -> {
            Verdict before = Verdict.of(STATE, messages(steps));
            before.candidates().forEach(candidate -> steps.add(candidate.from() + " vote " + candidate.seq() + " 100"));
            assertThat(Verdict.of(STATE, messages(steps))).isEqualTo(before);
        });
    }

    @Test
    void followingALogGivesTheVerdictOfReplayingIt(@TempDir Path root) throws IOException {
        Sandbox box = new Sandbox(root);
        VerdictTracker tracker = new VerdictTracker(box.room());
        for (List<String> steps : rooms(15).toList()) {
            box.write(
                    "r.jsonl",
                    Json.compact(new JsonObject().put("type", "state").putAll(STATE)) + "\n");
            for (int seq = 1; seq <= steps.size(); seq++) {
                box.appendRaw(Json.compact(Script.step(seq, steps.get(seq - 1).split(" "))) + "\n");
                Verdict replayed = Verdict.of(STATE, messages(steps.subList(0, seq)));
                assertThat(tracker.verdict())
                        .isEqualTo(replayed)
                        .isEqualTo(Verdict.fromJson(Json.parseObject(Json.compact(replayed))));
            }
        }
    }

    @Test
    void aTrackerDoesNotReadAMessageTwice(@TempDir Path root) throws IOException {
        Sandbox box = new Sandbox(root);
        box.newRoom();
        box.fill(100);
        box.say("ann", "p", "--kind pitch");
        box.fill(100);
        VerdictTracker tracker = new VerdictTracker(box.room());
        tracker.verdict();
        box.write(
                "r.jsonl",
                box.read("r.jsonl").replace("pitch", "xxxxx")
                        + "{\"type\":\"message\",\"seq\":202,\"from\":\"bo\",\"body\":\"\",\"kind\":\"pitch\"}\n");
        assertThat(tracker.verdict().candidates()).extracting(Candidate::seq).containsExactly(101L, 202L);
    }
}
