package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/** What a voter says of a finding. The log's vote has only three words, so the last two are kept in a key of their own. */
public enum FindingStance implements Keyword {
    YES(Vote.YES),
    NO(Vote.NO),
    /** The fault is real, but was there before the change. */
    BEFORE(Vote.NO),
    /** The voter cannot tell. */
    UNSURE(Vote.RESERVATIONS);

    private final Vote vote;

    FindingStance(Vote vote) {
        this.vote = vote;
    }

    /** Returns the vote that the log stores beside it. */
    public Vote vote() {
        return vote;
    }
}
