package dev.roomyx.log;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells, message by message, where turns begin and end. */
public final class TurnCounter {
    private @Nullable Message previous;
    private long place;

    /** The message's place in its turn, from 1 to the turn's count; 0 for a message outside any turn. */
    public long placeOf(Message message) {
        Turn turn = message.turn();
        boolean continues = turn != null
                && previous != null
                && turn.equals(previous.turn())
                && Objects.equals(message.seen(), previous.seen())
                && place < turn.count();
        place = turn == null ? 0 : continues ? place + 1 : 1;
        previous = message;
        return place;
    }
}
