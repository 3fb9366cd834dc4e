package dev.roomyx.verdict;

import dev.roomyx.text.Keyword;

/** Where a candidate stands. The first that applies is its status. */
public enum Standing implements Keyword {
    VETOED,
    SUPERSEDED,
    UNSCORED,
    FAILED,
    BORDERLINE,
    PASSED,
    AGREED;

    /** Whether the candidate can still win. */
    public boolean isLive() {
        return this != VETOED && this != SUPERSEDED;
    }
}
