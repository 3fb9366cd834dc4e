package dev.roomyx.verdict;

import dev.roomyx.log.Act;
import dev.roomyx.log.Change;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notices what in a log makes its verdict doubtful, as a fold over the messages. */
final class VerdictWarnings {

    private final Set<String> blindSeats = new LinkedHashSet<>();
    private long highestSeq;
    private @Nullable Long firstSeqOutOfOrder;
    private @Nullable String goalWarning;
    private @Nullable String rosterWarning;

    /** Takes in the next message of the log. */
    void add(Message message, Roster roster) {
        if (message.seq() <= highestSeq && firstSeqOutOfOrder == null) {
            firstSeqOutOfOrder = message.seq();
        }
        highestSeq = Math.max(highestSeq, message.seq());
        if (message.does(Act.UNSEEN) && message.turn() != null) {
            blindSeats.add(roster.nameOf(message.turn().seat()));
        }
        if (Roster.isReserved(message.from())) {
            return;
        }
        if (message.change() instanceof Change.NewGoal) {
            goalWarning = describeChange(message, "goal", roster);
        } else if (message.change() instanceof Change.Newcomers) {
            rosterWarning = describeChange(message, "roster", roster);
        }
    }

    private static String describeChange(Message message, String what, Roster roster) {
        return "Warning: " + SafeText.line(roster.nameOf(message.from())) + ", who is not the owner, changed the "
                + what + " in #" + message.seq() + ".";
    }

    /** Returns a sentence or two for each doubt. */
    List<String> describe(RoomState state) {
        List<String> warnings = new ArrayList<>();
        if (firstSeqOutOfOrder != null) {
            warnings.add("Warning: seq " + firstSeqOutOfOrder + " repeats or falls, as after a merge of two branches of"
                    + " the log, so replies and scores may be counted for the wrong pitch."
                    + " \"roomyx room check\" says what to do.");
        }
        if (goalWarning != null) {
            warnings.add(goalWarning);
        }
        if (rosterWarning != null) {
            warnings.add(rosterWarning);
        }
        if (!blindSeats.isEmpty()) {
            warnings.add(SafeText.line("Warning: " + String.join(", ", blindSeats)
                    + " could not see the images, and answered without them."));
        }
        int participants = state.roster().size();
        if (participants > 0 && state.quorum() > participants) {
            warnings.add("Warning: a quorum of " + state.quorum() + " cannot be reached with "
                    + Numbers.count(participants, "participant") + ".");
        }
        return List.copyOf(warnings);
    }

    /** Says so if the best candidate and a rival were scored by seats whose levels cannot be told apart from their judgement. */
    static Optional<String> describeIncomparable(Verdict verdict, ScoreLeveller scores) {
        List<Candidate> scored = verdict.ranked().stream()
                .filter(candidate -> candidate.status().isLive() && candidate.status() != Standing.UNSCORED)
                .toList();
        return scored.stream()
                .filter(rival -> !scores.canCompare(scored.get(0).seq(), rival.seq()))
                .findFirst()
                .map(rival -> "Warning: #" + scored.get(0).seq() + " and #" + rival.seq()
                        + " cannot be compared by their scores, since their scorers have scored nothing in common.");
    }
}
