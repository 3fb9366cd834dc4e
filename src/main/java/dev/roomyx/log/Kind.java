package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Keyword;

/** The kinds of message. No kind may be added: the npm package rejects a log that has one it does not know. */
public enum Kind implements Keyword {
    /** A proposal, and so a candidate in the verdict. One that replies to its author's earlier pitch supersedes it. */
    PITCH,
    /** A question. It has no effect on the verdict. */
    QUESTION,
    /** An objection. While one that replies to a pitch is unanswered, the pitch cannot be agreed. */
    CHALLENGE,
    /** A reply to a question or a challenge. From the pitch's author or the challenger, it closes the challenge. */
    ANSWER,
    /** A score, a vote or both, on the pitch that it replies to. */
    VOTE,
    /** A note on the course of the room. Vetoes and constraints are recorded with this kind. */
    STATUS,
    /** Findings that inform the debate. They have no effect on the verdict. */
    RESEARCH,
    /** An edit of the goal. It takes effect if it carries a {@link Change.NewGoal}. */
    GOAL_EDIT,
    /** An addition to the roster. It takes effect if it carries a {@link Change.Newcomers}. */
    ADD_PARTICIPANT;

    /**
     * Returns the kind that a word such as {@code pitch} names, in any letter case.
     *
     * @throws RoomyxException if it names none
     */
    public static Kind parse(String word) {
        return Keyword.parse(values(), word, "kind");
    }
}
