package dev.roomyx.report;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.answer.VoidScores;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Numbers;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Says how each candidate has fared, in the plain sentences of an architecture decision record. They name no message. */
final class AdrSentences {
    private final Answer answer;
    private final Threshold marks;
    private final double firstPassMark;

    AdrSentences(Answer answer, RoomState firstState) {
        this.answer = answer;
        this.marks = answer.room().goal().threshold();
        this.firstPassMark = firstState.goal().threshold().passAtOrAbove();
    }

    /** Returns why the answer is the answer, as a clause. */
    String because(Candidate chosen) {
        if (answer.outcome() == AnswerOutcome.CHOSEN) {
            return "the owner accepted it";
        }
        if (answer.outcome() == AnswerOutcome.AGREED) {
            return chosen.score() == null
                    ? "every participant came to it independently"
                    : "the participants agreed on it";
        }
        if (answer.isUncheckedMerge()) {
            return "it combines the participants' drafts";
        }
        return "it leads, although it has not been agreed";
    }

    /** Returns how the answer was judged. */
    String standingOf(Candidate chosen) {
        List<String> sentences = new ArrayList<>();
        Double score = chosen.score();
        if (score != null) {
            sentences.add(scoreOf(chosen, score));
            if (score >= marks.passAtOrAbove() && score < firstPassMark) {
                sentences.add("The owner lowered that mark from " + Numbers.plain(firstPassMark) + ".");
            }
            sentences.add(backingOf(chosen));
        } else if (chosen.status() != Standing.AGREED && answer.voidScores() == null) {
            sentences.add("It was neither scored nor put to the vote.");
        }
        if (answer.hasDrafts() && answer.merge() == null && chosen.votes().isEmpty()) {
            sentences.add(
                    "It is one participant's draft, and the faults that were found in it have not been put right.");
        }
        if (!chosen.openChallenges().isEmpty()) {
            sentences.add("It has " + Numbers.count(chosen.openChallenges().size(), "unanswered objection") + ".");
        }
        return String.join(" ", sentences);
    }

    private String scoreOf(Candidate candidate, double score) {
        String scored = (candidate.scores().size() == 1 ? "Its only score was " : "It scored ") + Numbers.plain(score);
        if (score < marks.failBelow()) {
            return scored + ", below the fail mark of " + Numbers.plain(marks.failBelow()) + ".";
        }
        String relation = score < marks.passAtOrAbove() ? ", short of" : ", which meets";
        return scored + relation + " the pass mark of " + Numbers.plain(marks.passAtOrAbove()) + ".";
    }

    private String backingOf(Candidate candidate) {
        if (candidate.votes().isEmpty()) {
            return "It was not put to the vote.";
        }
        int participants = answer.room().roster().size();
        long doubters = Collections.frequency(candidate.votes().values(), Vote.RESERVATIONS);
        String reservations = doubters == 0 ? "" : ", " + doubters + " with reservations";
        if (candidate.backers() == 0) {
            return "Nobody backed it.";
        }
        if (candidate.backers() == participants) {
            return (participants == 2 ? "Both" : "All " + participants) + " participants backed it" + reservations
                    + ".";
        }
        return "Of the " + participants + " participants, " + candidate.backers() + " backed it" + reservations + ".";
    }

    /** Returns why there is no answer, or nothing if the note on void scores says so. */
    String whyThereIsNone() {
        List<Candidate> candidates = answer.verdict().candidates();
        if (!answer.choice().tied().isEmpty()) {
            return "The best options are tied, so the choice is the owner's.";
        }
        if (candidates.isEmpty()) {
            return "Nothing has been proposed.";
        }
        if (candidates.stream().noneMatch(candidate -> candidate.status().isLive())) {
            return "Every option was ruled out or withdrawn.";
        }
        if (answer.voidScores() != null) {
            return "";
        }
        return answer.awaitsScores() ? "The options have not all been scored." : "None scored well enough.";
    }

    /** Returns what became of a candidate that is not the answer. */
    String fateOf(Candidate other) {
        Double score = other.score();
        if (other.status() == Standing.VETOED) {
            return "The owner ruled it out.";
        }
        if (other.status() == Standing.WITHDRAWN) {
            return "Its author withdrew it.";
        }
        if (score == null) {
            return describeUnscored(other);
        }
        return (scoreOf(other, score) + " " + whyItLost(other)).strip();
    }

    private String describeUnscored(Candidate other) {
        VoidScores voided = answer.voidScores();
        Candidate before = voided == null ? null : voided.scoredBefore(other.seq());
        if (before == null) {
            return "It has no score.";
        }
        return "It had scored " + VerdictText.score(before) + ", but that score is void.";
    }

    private String whyItLost(Candidate other) {
        if (answer.choice().tied().contains(other)) {
            return "It shares the first place.";
        }
        if (other.status() == Standing.PASSED) {
            return other.openChallenges().isEmpty() ? backingOf(other) : "An objection to it was never answered.";
        }
        if (other.status() != Standing.AGREED) {
            return "";
        }
        if (answer.outcome() == AnswerOutcome.CHOSEN) {
            return "The participants backed it, but the owner chose otherwise.";
        }
        Double winning = requireNonNull(answer.choice().candidate()).score();
        return Objects.equals(winning, other.score())
                ? "It was backed too, but the chosen option had the same score and was proposed first."
                : "It was backed too, but the chosen option scored higher.";
    }
}
