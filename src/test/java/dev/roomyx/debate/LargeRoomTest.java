package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.log.Vote;
import dev.roomyx.testing.RoomLogAssert;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeRoomTest {
    private final List<TurnRequest> asked = new CopyOnWriteArrayList<>();
    private Sandbox box;

    @BeforeEach
    void createRoom(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        String roster = IntStream.range(0, 30).mapToObj(number -> "s" + number).collect(joining(","));
        box.run("room new r.jsonl --goal g --quorum 20 --roster " + roster).ok();
    }

    private SeatReply agree(PreparedTurn turn) {
        asked.add(turn.request());
        return switch (turn.request().phase()) {
            case "pitch" ->
                ScriptedDebate.saying(
                        List.of(new SeatMessage(ReplyKind.PITCH, turn.request().seat(), null, null, null)));
            case "score" ->
                ScriptedDebate.toEachSubject(
                        turn, seq -> new SeatMessage(ReplyKind.VOTE, "", seq, seq == 17 ? 95.0 : 85.0, null));
            case "vote" ->
                ScriptedDebate.toEachSubject(turn, seq -> new SeatMessage(ReplyKind.VOTE, "", seq, null, Vote.YES));
            default -> ScriptedDebate.saying(List.of());
        };
    }

    private Verdict verdict() {
        return Verdict.of(box.room().state(), RoomLogAssert.messagesOf(box.log()));
    }

    @Test
    void eachCandidateGetsAPanelAndEachSeatAnEvenShare() {
        assertThat(ScriptedDebate.run(box, this::agree)).isEqualTo(StopReason.MET);
        assertThat(verdict().winner().seq()).isEqualTo(17);
        assertThat(verdict().candidates())
                .hasSize(30)
                .allMatch(candidate -> candidate.scores().size() == 5);
        assertThat(asked)
                .filteredOn(request -> !request.phase().matches("pitch|brief"))
                .hasSize(90)
                .allSatisfy(request -> assertThat(request.subjects()).hasSizeBetween(4, 6));
    }

    @Test
    void othersStandInForAPanelsAbsentMembers() {
        ScriptedDebate.run(
                box, turn -> turn.request().seat().matches("s[1-5]") ? ScriptedDebate.absent() : agree(turn));
        assertThat(verdict().candidates())
                .hasSize(25)
                .allMatch(candidate -> candidate.scores().size() == 5);
        assertThat(verdict().winner().seq()).isEqualTo(17);
    }
}
