package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/**
 * A rule that an earlier release did not have. It applies only where lines are marked with it, so that a
 * stored log keeps its result. A writer marks each new line that the rule fits.
 */
public enum VersionedRule implements Keyword {
    /** A goal edit that moves only the pass mark, the fail mark or the quorum voids no score or vote. */
    KEEPS_SCORES,
    /** Any participant's answer closes a challenge to a pitch of the owner's. */
    DEFENDS_OWNERS_PITCH,
    /** Each part of a review needs two readers, and a merge needs most of the voters. One such line binds the whole review. */
    STRICT_REVIEW,
    /** As {@link #STRICT_REVIEW}, and reports that are plainly the same take one vote. It is on the first message, and binds the review. */
    GROUPED_REVIEW,
    /** Each scorer's own level is taken out of their scores, and options that tie are not agreed. One such line binds the whole log. */
    LEVELS_SCORERS
}
