package dev.roomyx.debate.answer;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.verdict.VerdictCalculator;
import java.nio.file.Path;

/** Computes a room's answer from its messages, one at a time, so that a viewer who follows the room reads each only once. */
public final class AnswerCalculator {
    private final VerdictCalculator verdict;
    private final AnswerTracker tracker = new AnswerTracker();
    private final JudgementIndex judgements = new JudgementIndex();
    private final VoidScores.Tracker voided = new VoidScores.Tracker();

    /** Starts with the goal and the roster before any edit. */
    public AnswerCalculator(RoomState firstState) {
        this.verdict = new VerdictCalculator(firstState);
    }

    /** Takes the next message, in file order. The roster is the room's latest. */
    public void add(Message message, Roster roster) {
        voided.add(message, verdict);
        verdict.add(message);
        tracker.add(message);
        judgements.add(message, roster);
    }

    /** Returns the answer. All the messages of {@code log} must have been added, and it is read only for quotes. */
    public Answer answer(Path path, LogSnapshot log) {
        return Answer.compose(path, log, verdict, tracker, voided, new JudgementQuoter(judgements, log));
    }
}
