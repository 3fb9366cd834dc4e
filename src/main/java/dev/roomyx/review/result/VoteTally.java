package dev.roomyx.review.result;

import dev.roomyx.log.FindingStance;
import java.util.Collection;

/** How many seats are for a finding, and how many against it. */
public record VoteTally(long yes, long no) {

    /** The tally of a finding that has not been judged. */
    static final VoteTally NONE = new VoteTally(0, 0);

    static VoteTally of(Collection<FindingVote> votes) {
        long yes = votes.stream().filter(FindingVote::confirms).count();
        long unsure =
                votes.stream().filter(vote -> vote.is(FindingStance.UNSURE)).count();
        return new VoteTally(yes, votes.size() - yes - unsure);
    }

    /** Returns the status of a finding with this tally that the owner has not dismissed. */
    FindingStatus status() {
        if (yes > no) {
            return FindingStatus.CONFIRMED;
        }
        return yes == 0 && no > 0 ? FindingStatus.REJECTED : FindingStatus.DISPUTED;
    }
}
