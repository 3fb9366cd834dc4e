package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/** A participant's stand on a pitch. */
public enum Vote implements Keyword {
    YES,
    NO,
    RESERVATIONS;

    public static Vote parse(String word) {
        return Keyword.parse(values(), word, "vote");
    }

    /** Whether it counts toward the quorum. */
    public boolean backs() {
        return this != NO;
    }
}
