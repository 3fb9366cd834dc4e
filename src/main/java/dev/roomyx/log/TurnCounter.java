package dev.roomyx.log;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds where turns begin and end. Give it every message of a log, in order. */
public final class TurnCounter {
    private @Nullable Message previous;
    private long place;

    /** The message's place in its turn, from 1 to the turn's count; 0 for a message outside any turn. */
    public long placeOf(Message message) {
        Turn turn = message.turn();
        if (turn == null) {
            place = 0;
        } else if (continuesPreviousTurn(message, turn)) {
            place++;
        } else {
            place = 1;
        }
        previous = message;
        return place;
    }

    private boolean continuesPreviousTurn(Message message, Turn turn) {
        return previous != null
                && turn.equals(previous.turn())
                && Objects.equals(message.seen(), previous.seen())
                && place < turn.count();
    }
}
