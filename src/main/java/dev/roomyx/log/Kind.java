package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/** The kinds of message. No kind may be added: the npm package rejects a log that has one it does not know. */
public enum Kind implements Keyword {
    PITCH,
    QUESTION,
    CHALLENGE,
    ANSWER,
    VOTE,
    STATUS,
    RESEARCH,
    GOAL_EDIT,
    ADD_PARTICIPANT;

    public static Kind parse(String word) {
        return Keyword.parse(values(), word, "kind");
    }
}
