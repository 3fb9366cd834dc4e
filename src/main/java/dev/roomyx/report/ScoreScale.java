package dev.roomyx.report;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.log.Threshold;
import dev.roomyx.text.Numbers;

/** The axis on which reports and pages draw scores. A position is a percentage of its length. */
public record ScoreScale(Threshold threshold, double end) {
    /** The axis that holds the marks and every score of this answer's room. */
    public static ScoreScale of(Answer answer) {
        Threshold threshold = answer.room().goal().threshold();
        return new ScoreScale(threshold, threshold.axisEnd(answer.verdict().highestScore()));
    }

    /** From 0 to 100, with one decimal. */
    public double positionOf(double score) {
        return Math.rint(Math.max(0, Math.min(1, score / end)) * 1000) / 10;
    }

    String pass() {
        return Numbers.plain(threshold.passAtOrAbove());
    }

    String fail() {
        return Numbers.plain(threshold.failBelow());
    }

    double passAt() {
        return positionOf(threshold.passAtOrAbove());
    }

    public double failAt() {
        return positionOf(threshold.failBelow());
    }
}
