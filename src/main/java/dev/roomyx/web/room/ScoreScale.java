package dev.roomyx.web.room;

import dev.roomyx.answer.Answer;
import dev.roomyx.log.Threshold;
import dev.roomyx.text.Numbers;

/** The axis on which scores are drawn. A position is a percentage of its length. */
record ScoreScale(Threshold threshold, double end) {
    static ScoreScale of(Answer answer) {
        Threshold threshold = answer.room().goal().threshold();
        return new ScoreScale(threshold, threshold.axisEnd(answer.verdict().highestScore()));
    }

    double positionOf(double score) {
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

    double failAt() {
        return positionOf(threshold.failBelow());
    }
}
