package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/** How much a finding of a review matters. The most severe comes first. */
public enum Severity implements Keyword {
    HIGH,
    MEDIUM,
    LOW;

    /** Whether this is at least as severe as {@code threshold}. */
    public boolean reaches(Severity threshold) {
        return compareTo(threshold) <= 0;
    }
}
