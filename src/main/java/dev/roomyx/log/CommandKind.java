package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/** What the owner of a room can order. */
public enum CommandKind implements Keyword {
    VETO,
    CONSTRAINT,
    ADD_PARTICIPANT,
    GOAL_EDIT;

    public static CommandKind parse(String word) {
        return Keyword.parse(values(), word, "command kind");
    }
}
