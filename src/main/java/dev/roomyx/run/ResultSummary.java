package dev.roomyx.run;

import dev.roomyx.text.Keyword;

/**
 * A room's result in a few words.
 *
 * @param outcome a word or two, such as {@code Agreed}
 * @param title the answer's title or a review's counts, and empty if there is no answer
 */
public record ResultSummary(String outcome, Tone tone, String title) {

    /** How well a room has turned out. */
    public enum Tone implements Keyword {
        GOOD,
        MIXED,
        BAD,
        PLAIN
    }
}
