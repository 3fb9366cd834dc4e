package dev.roomyx.debate.format;

import dev.roomyx.debate.TakenTurn;
import dev.roomyx.text.Keyword;

/** The parts of a round, in order. */
enum RoundPhase implements Keyword {
    PITCH,
    CHALLENGE,
    ANSWER,
    SCORE,
    VOTE;

    /** Whether the turn was taken in this phase. */
    boolean includes(TakenTurn taken) {
        return taken.turn().phase().equals(word());
    }
}
