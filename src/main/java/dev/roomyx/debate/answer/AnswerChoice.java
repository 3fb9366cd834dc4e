package dev.roomyx.debate.answer;

import dev.roomyx.log.Threshold;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The candidate that is a room's answer, and on what grounds.
 *
 * @param candidate {@code null} if the outcome is {@link AnswerOutcome#NONE}
 */
public record AnswerChoice(AnswerOutcome outcome, @Nullable Candidate candidate) {
    /**
     * Picks the answer. It is never a vetoed or withdrawn candidate.
     *
     * @param accepted the seq of the pitch that the owner accepted last, if any
     */
    static AnswerChoice of(Verdict verdict, Threshold threshold, @Nullable Long accepted) {
        Candidate chosen = accepted == null ? null : verdict.candidate(accepted);
        if (chosen != null && !chosen.status().isRuledOut()) {
            return new AnswerChoice(AnswerOutcome.CHOSEN, chosen);
        }
        if (verdict.winner() != null) {
            return new AnswerChoice(AnswerOutcome.AGREED, verdict.winner());
        }
        for (Candidate candidate : verdict.ranked()) {
            Double score = candidate.score();
            if (candidate.status().isLive() && score != null && score >= threshold.failBelow()) {
                return new AnswerChoice(AnswerOutcome.LEADING, candidate);
            }
        }
        return new AnswerChoice(AnswerOutcome.NONE, null);
    }
}
