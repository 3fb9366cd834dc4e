package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.TakenTurn;
import dev.roomyx.log.Turn;

/** Tells from the log which seats still take part. */
final class SeatAttendance {
    private SeatAttendance() {}

    /** How many seats did not miss their latest turn. */
    static long countPresent(DebateState debate) {
        return debate.room().roster().ids().stream()
                .filter(seat -> !isGone(debate, seat))
                .count();
    }

    /** A missed score, merge, reply or brief does not count, since the room can do without it. */
    private static boolean isGone(DebateState debate, String seat) {
        boolean gone = false;
        for (TakenTurn taken : debate.turnsOf(seat)) {
            if (!taken.isAbsence()) {
                gone = false;
            } else if (taken.turn().advancesTheDebate()
                    && !RoundPhase.SCORE.includes(taken)
                    && !taken.turn().phase().equals(Turn.MERGE_PHASE)
                    && debate.isSinceLastStop(taken)) {
                gone = true;
            }
        }
        return gone;
    }
}
