package dev.roomyx.debate.answer;

import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictCalculator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The candidate that is a room's answer, and on what grounds.
 *
 * @param candidate {@code null} if the outcome is {@link AnswerOutcome#NONE}
 * @param tied the options that share the first place, if that is why there is no answer
 */
public record AnswerChoice(AnswerOutcome outcome, @Nullable Candidate candidate, List<Candidate> tied) {
    AnswerChoice(AnswerOutcome outcome, @Nullable Candidate candidate) {
        this(outcome, candidate, List.of());
    }

    /**
     * Picks the answer. It is never a vetoed or withdrawn candidate.
     *
     * @param accepted the seq of the pitch that the owner accepted last, if any
     */
    static AnswerChoice of(VerdictCalculator rules, Verdict verdict, @Nullable Long accepted, DraftTracker drafts) {
        Threshold threshold = rules.state().goal().threshold();
        Candidate chosen = accepted == null ? null : verdict.candidate(accepted);
        if (chosen != null && !chosen.status().isRuledOut()) {
            return new AnswerChoice(AnswerOutcome.CHOSEN, chosen);
        }
        if (verdict.winner() != null) {
            return new AnswerChoice(AnswerOutcome.AGREED, verdict.winner());
        }
        List<Candidate> tied = rules.tiedOptions(verdict);
        if (!tied.isEmpty()) {
            return new AnswerChoice(AnswerOutcome.NONE, null, tied);
        }
        Candidate finalist = drafts.finalist(verdict);
        if (finalist != null && finalist.status() == Standing.UNSCORED) {
            return new AnswerChoice(AnswerOutcome.LEADING, finalist);
        }
        for (Candidate candidate : finalist != null ? List.of(finalist) : verdict.ranked()) {
            Double score = candidate.score();
            boolean passes = score != null
                    && (score >= threshold.failBelow()
                            || hasMajority(candidate, drafts, rules.state().roster()));
            if (candidate.status().isLive() && passes) {
                return new AnswerChoice(AnswerOutcome.LEADING, candidate);
            }
        }
        return new AnswerChoice(AnswerOutcome.NONE, null);
    }

    private static boolean hasMajority(Candidate candidate, DraftTracker drafts, Roster roster) {
        return 2 * drafts.draftsAgreeingWith(candidate.seq()).size() > roster.size();
    }
}
