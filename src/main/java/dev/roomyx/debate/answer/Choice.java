package dev.roomyx.debate.answer;

import dev.roomyx.log.Threshold;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The candidate that is a room's answer, and on what grounds.
 *
 * @param candidate {@code null} if the outcome is {@link Outcome#NONE}
 */
public record Choice(Outcome outcome, @Nullable Candidate candidate) {
    /**
     * Picks the answer. It is never a vetoed or withdrawn candidate.
     *
     * @param accepted the seq of the pitch that the owner accepted last, if any
     */
    static Choice of(Verdict verdict, Threshold threshold, @Nullable Long accepted) {
        Candidate chosen = accepted == null ? null : verdict.candidate(accepted);
        if (chosen != null && !chosen.status().isRuledOut()) {
            return new Choice(Outcome.CHOSEN, chosen);
        }
        if (verdict.winner() != null) {
            return new Choice(Outcome.AGREED, verdict.winner());
        }
        for (Candidate candidate : verdict.ranked()) {
            Double score = candidate.score();
            if (candidate.status().isLive() && score != null && score >= threshold.failBelow()) {
                return new Choice(Outcome.LEADING, candidate);
            }
        }
        return new Choice(Outcome.NONE, null);
    }
}
