package dev.roomyx.debate.answer;

import dev.roomyx.text.Keyword;

/** How firmly a room's answer stands. The first that applies is its outcome. */
public enum AnswerOutcome implements Keyword {
    /** The owner has accepted the candidate. */
    CHOSEN,
    /** The candidate is the verdict's winner. */
    AGREED,
    /** The candidate has the best score of those that are live and have not failed. */
    LEADING,
    /** There is no such candidate. */
    NONE;

    /** Whether the owner has chosen the answer, or the room has agreed on it. */
    public boolean isDecided() {
        return this == CHOSEN || this == AGREED;
    }
}
