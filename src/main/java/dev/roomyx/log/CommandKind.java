package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Keyword;

/** What the owner of a room can order. */
public enum CommandKind implements Keyword {
    /** Rules out the pitch that it targets. Without a target, it voids the scores and votes given so far. */
    VETO,
    /** Sets a condition for the participants, and voids the scores and votes given so far. */
    CONSTRAINT,
    /** Asks for more participants. */
    ADD_PARTICIPANT,
    /** Asks for a change of the goal, its criteria, its threshold or its quorum. */
    GOAL_EDIT,
    /** Speaks to the room or to one participant, who are to answer. It voids nothing. */
    SAY,
    /** Chooses the candidate that it targets, whatever the verdict, and ends a run. */
    ACCEPT,
    /** Keeps a run from starting further phases. */
    PAUSE,
    /** Ends a pause. */
    RESUME;

    /**
     * Returns the kind that a word such as {@code goal_edit} names, in any letter case.
     *
     * @throws RoomyxException if it names none
     */
    public static CommandKind parse(String word) {
        return Keyword.parse(values(), word, "command kind");
    }
}
