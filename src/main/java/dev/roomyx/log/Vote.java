package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Keyword;

/** A participant's position on a pitch. */
public enum Vote implements Keyword {
    /** Backs the pitch. */
    YES,
    /** Does not back the pitch. */
    NO,
    /** Backs the pitch, with doubts. */
    RESERVATIONS;

    /**
     * Returns the vote that a word such as {@code yes} names, in any letter case.
     *
     * @throws RoomyxException if it names none
     */
    public static Vote parse(String word) {
        return Keyword.parse(values(), word, "vote");
    }

    /** Returns whether this vote counts toward the quorum, as all but {@link #NO} do. */
    public boolean backs() {
        return this != NO;
    }
}
