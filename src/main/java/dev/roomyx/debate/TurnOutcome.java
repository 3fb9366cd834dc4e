package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Usage;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.text.Cells;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of an assignment.
 *
 * @param seen the last seq when its prompt was made
 * @param absence why the seat gave no valid reply, if it did not
 */
record TurnOutcome(
        TurnRequest assignment,
        AgentRuntime runtime,
        long seen,
        List<SeatMessage> statements,
        @Nullable String absence,
        Usage usage,
        Duration time) {

    String word() {
        return absence != null ? Turn.ABSENT : statements.isEmpty() ? Turn.PASS : Turn.SPOKE;
    }

    /** The turn as a batch. A pass or an absence is a note from the dispatcher, so that the log shows every turn. */
    List<Draft> drafts(RoomState state) {
        String seat = assignment.seat();
        Turn turn = new Turn(
                seat,
                assignment.round(),
                assignment.phase().word(),
                word(),
                Math.max(1, statements.size()),
                runtime.name(),
                runtime.model(),
                usage.total());
        String where = " the " + turn.phase() + " phase of round " + turn.round();
        List<Draft> drafts = !statements.isEmpty()
                ? statements.stream()
                        .map(statement -> statement.draft(seat, state.goal().threshold()))
                        .toList()
                : List.of(Draft.of(
                                Roster.DISPATCHER,
                                state.roster().nameOf(seat)
                                        + (absence == null
                                                ? " passes in" + where + "."
                                                : " is absent from" + where + ": " + absence))
                        .kind(Kind.STATUS));
        return drafts.stream().map(draft -> draft.seen(seen).turn(turn)).toList();
    }

    /** One line of progress. */
    String summary() {
        String what = absence != null
                ? "absent: " + absence
                : statements.isEmpty()
                        ? "passed"
                        : statements.stream().map(TurnOutcome::describe).collect(joining(", "));
        return SafeText.line("round " + assignment.round() + "  "
                + Cells.pad(assignment.phase().word(), 9) + "  " + assignment.seat() + "  " + what + "  ("
                + Numbers.plain(Math.rint(time.toMillis() / 100.0) / 10) + " s, " + usage.total() + " tokens)");
    }

    private static String describe(SeatMessage statement) {
        if (statement.kind() == Kind.PITCH) {
            return "\"" + SafeText.excerpt(statement.body(), 60) + "\"";
        }
        String what = statement.score() != null
                ? Numbers.plain(statement.score())
                : statement.vote() != null
                        ? statement.vote().word()
                        : statement.kind().word();
        return what + " on #" + statement.inReplyTo();
    }
}
