package dev.roomyx.verdict;

import dev.roomyx.log.Change;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notices what in a log makes its verdict doubtful, as a fold over the messages. */
final class VerdictWarnings {

    private record GoalChange(String author, long seq) {}

    private long highestSeq;
    private @Nullable Long firstSeqOutOfOrder;
    private @Nullable GoalChange lastChangeByAParticipant;

    /** Takes in the next message of the log. */
    void add(Message message, Roster roster) {
        if (message.seq() <= highestSeq && firstSeqOutOfOrder == null) {
            firstSeqOutOfOrder = message.seq();
        }
        highestSeq = Math.max(highestSeq, message.seq());
        if (message.change() instanceof Change.NewGoal && roster.author(message.from()) != null) {
            lastChangeByAParticipant = new GoalChange(roster.nameOf(message.from()), message.seq());
        }
    }

    /** Returns a sentence or two for each doubt. */
    List<String> describe(RoomState state) {
        List<String> warnings = new ArrayList<>();
        if (firstSeqOutOfOrder != null) {
            warnings.add("Warning: seq " + firstSeqOutOfOrder + " repeats or falls, as after a merge of two branches of"
                    + " the log, so replies and scores may be counted for the wrong pitch."
                    + " \"roomyx room check\" says what to do.");
        }
        GoalChange change = lastChangeByAParticipant;
        if (change != null) {
            warnings.add("Warning: " + SafeText.line(change.author()) + ", who is not the owner, changed the goal in #"
                    + change.seq() + ".");
        }
        int participants = state.roster().size();
        if (participants > 0 && state.quorum() > participants) {
            warnings.add("Warning: a quorum of " + state.quorum() + " cannot be reached with "
                    + Numbers.count(participants, "participant") + ".");
        }
        return List.copyOf(warnings);
    }
}
