package dev.roomyx.review.result;

import dev.roomyx.text.Keyword;

/** What became of a finding. Results list findings in this order. */
public enum FindingStatus implements Keyword {
    /** More seats said yes than no. */
    CONFIRMED,
    /** It is neither confirmed nor rejected. That includes a finding on which nobody has voted. */
    DISPUTED,
    /** Every seat that voted said no. */
    REJECTED,
    /** The owner vetoed it. */
    DISMISSED
}
