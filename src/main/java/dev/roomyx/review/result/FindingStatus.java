package dev.roomyx.review.result;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.CarriedMark;
import dev.roomyx.text.Keyword;

/** What became of a finding. Results list findings in this order. */
public enum FindingStatus implements Keyword {
    /** More seats said yes than no. */
    CONFIRMED,
    /** It is neither confirmed nor rejected. That includes a finding on which nobody has voted. */
    DISPUTED,
    /** The voters take it for real, but say that it was there before the change. */
    PREEXISTING,
    /** Every seat that voted said no. */
    REJECTED,
    /** The owner vetoed it. */
    DISMISSED;

    /** Returns the status that an earlier review gave. One that this release does not know counts as disputed. */
    public static FindingStatus of(CarriedMark carried) {
        return requireNonNullElse(Keyword.find(values(), carried.status()), DISPUTED);
    }

    /** Returns whether a finding with this status is one for the author to look at. */
    public boolean stands() {
        return this == CONFIRMED || this == DISPUTED;
    }
}
