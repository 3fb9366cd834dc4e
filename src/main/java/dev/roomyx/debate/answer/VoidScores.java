package dev.roomyx.debate.answer;

import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictCalculator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The scores and votes that a change of the rules has made void, and that the seats have not given again.
 *
 * @param seq the message that changed the rules
 * @param cause what that was, such as {@code a constraint}
 * @param candidates how each candidate stood before it, by its seq
 */
public record VoidScores(long seq, String cause, Map<Long, Candidate> candidates) {
    /** Follows a log, one message at a time, beside the calculator of its verdict. */
    static final class Tracker {
        private final Map<Long, Candidate> judged = new HashMap<>();
        private boolean hasNewJudgements;
        private long seq;
        private String cause = "";

        /** Takes a message, which {@code rules} must not have been given yet. */
        void add(Message message, VerdictCalculator rules) {
            hasNewJudgements |= message.is(Kind.VOTE) || message.is(Kind.PITCH);
            if (!message.changesTheRules()) {
                return;
            }
            if (hasNewJudgements) {
                rules.verdict().candidates().stream()
                        .filter(candidate -> candidate.score() != null || candidate.status() == Standing.AGREED)
                        .forEach(candidate -> judged.put(candidate.seq(), candidate));
                hasNewJudgements = false;
            }
            seq = message.seq();
            cause = describe(message);
        }

        private static String describe(Message change) {
            if (change.records(CommandKind.CONSTRAINT)) {
                return "a constraint";
            }
            return change.records(CommandKind.VETO) ? "a veto" : "a change of the goal or the scale";
        }

        /** Returns {@code null} if no candidate of this verdict lacks scores that it once had. */
        @Nullable
        VoidScores of(Verdict verdict) {
            Map<Long, Candidate> waiting = new HashMap<>();
            for (Candidate candidate : verdict.candidates()) {
                Candidate before = judged.get(candidate.seq());
                if (before != null && candidate.status() == Standing.UNSCORED) {
                    waiting.put(candidate.seq(), before);
                }
            }
            return waiting.isEmpty() ? null : new VoidScores(seq, cause, waiting);
        }
    }

    /** Returns a candidate as it stood with the score that is now void, or {@code null} if it had none. */
    public @Nullable Candidate scoredBefore(long candidate) {
        Candidate before = candidates.get(candidate);
        return before == null || before.score() == null ? null : before;
    }

    /** Says that the scores are void and, unless the owner has chosen the answer, how they come back. */
    public String describe(AnswerOutcome outcome) {
        String sentence = "The earlier scores and votes are void, because " + cause + " came after them.";
        if (outcome == AnswerOutcome.CHOSEN) {
            return sentence;
        }
        return sentence + " The seats judge again when the room is continued.";
    }
}
