package dev.roomyx.verdict;

import dev.roomyx.text.Keyword;

/** Where a candidate stands. Its status is the first of these that applies. */
public enum Standing implements Keyword {
    /** The owner vetoed it, or a pitch that it revises. */
    VETOED,
    /** Its author has taken it back. */
    WITHDRAWN,
    /** Its author revised it with a later pitch. */
    SUPERSEDED,
    /** It lacks scores. It needs two, or one if nobody else can score or all the others were asked and gave none. */
    UNSCORED,
    /** Its score is below the fail mark. */
    FAILED,
    /** Its score is below the pass mark. */
    BORDERLINE,
    /** Its score passes, but fewer than the quorum back it, or a challenge is open. */
    PASSED,
    /** Its score passes, the quorum backs it, and no challenge is open. */
    AGREED;

    /** Returns whether the candidate can still win, which all can that are not vetoed, withdrawn or superseded. */
    public boolean isLive() {
        return this != VETOED && this != WITHDRAWN && this != SUPERSEDED;
    }

    /** Returns whether the candidate is vetoed or withdrawn, so that not even the owner can choose it. */
    public boolean isRuledOut() {
        return this == VETOED || this == WITHDRAWN;
    }
}
