package dev.roomyx.debate;

import dev.roomyx.log.Turn;

/**
 * A turn that is whole in the log.
 *
 * @param seen the last seq that its seat had been shown
 * @param seq the seq of its last line
 */
public record TakenTurn(Turn turn, long seen, long seq) {
    public boolean isAbsence() {
        return turn.outcome().equals(Turn.ABSENT);
    }

    public boolean isPass() {
        return turn.outcome().equals(Turn.PASS);
    }
}
