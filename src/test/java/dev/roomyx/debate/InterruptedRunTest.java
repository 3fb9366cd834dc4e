package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Vote;
import dev.roomyx.testing.RoomLogAssert;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The property that makes a crash harmless: cut after any line, a run ends as it would have without the cut. */
class InterruptedRunTest {
    private Sandbox box;

    /** Seats whose every judgement depends only on the seed, on who they are, and on the pitch's text. */
    private SeatReply reply(int seed, PreparedTurn turn) {
        TurnRequest request = turn.request();
        if (roll(seed, request.seat(), request.phase(), "down") < 12) {
            return ScriptedDebate.absent();
        }
        if (request.phase().equals("pitch")) {
            Long own =
                    ((MessageRules) turn.rules()).targets().stream().findFirst().orElse(null);
            String body = request.seat() + " in round " + request.round();
            boolean passes = own != null && roll(seed, body) < 40;
            return ScriptedDebate.saying(
                    passes ? List.of() : List.of(new SeatMessage(ReplyKind.PITCH, body, own, null, null)));
        }
        return ScriptedDebate.toEachSubject(turn, seq -> {
            int roll = roll(seed, request.seat(), request.phase(), bodyOf(seq));
            return switch (request.phase()) {
                case "challenge" ->
                    new SeatMessage(roll < 50 ? ReplyKind.CHALLENGE : ReplyKind.QUESTION, "why?", seq, null, null);
                case "answer" -> new SeatMessage(ReplyKind.ANSWER, "because", seq, null, null);
                case "brief" -> new SeatMessage(ReplyKind.REASON, "since", seq, null, null, Marks.about(seq));
                case "score" -> new SeatMessage(ReplyKind.VOTE, "", seq, 58 + roll * 0.4, null);
                default -> new SeatMessage(ReplyKind.VOTE, "", seq, null, roll < 30 ? Vote.NO : Vote.YES);
            };
        });
    }

    private static int roll(Object... facts) {
        return new SplittableRandom(Objects.hash(facts)).nextInt(100);
    }

    private String bodyOf(long seq) {
        try (LogSnapshot log = box.room().snapshot()) {
            return log.find(seq).body();
        }
    }

    private String runToTheEnd(int seed) {
        StopReason reason = ScriptedDebate.run(box, turn -> reply(seed, turn));
        Candidate winner = Verdict.of(box.room().state(), RoomLogAssert.messagesOf(box.log()))
                .winner();
        return reason + (winner == null ? "" : ": " + bodyOf(winner.seq()) + " at " + winner.score());
    }

    @Test
    void aRunCutAfterAnyLineReachesTheSameResult(@TempDir Path root) throws IOException {
        Set<String> results = new HashSet<>();
        for (int seed = 0; seed < 12; seed++) {
            box = new Sandbox(Files.createDirectory(root.resolve("room" + seed)));
            box.run("room new r.jsonl --goal g --quorum 2 --roster " + (seed % 4 == 0 ? "a,b,c,d" : "a,b,c"))
                    .ok();
            String uninterrupted = runToTheEnd(seed);
            results.add(uninterrupted);
            List<String> lines = Files.readAllLines(box.log());
            for (int kept = 1; kept < lines.size(); kept++) {
                Files.write(box.log(), lines.subList(0, kept));
                assertThat(runToTheEnd(seed))
                        .as("seed %d, cut after line %d", seed, kept)
                        .isEqualTo(uninterrupted);
            }
        }
        assertThat(results)
                .as("the seeds cover several endings")
                .anyMatch(result -> result.contains("round 1"))
                .anyMatch(result -> result.contains("round 2"))
                .anyMatch(result -> !result.startsWith("MET"));
    }
}
