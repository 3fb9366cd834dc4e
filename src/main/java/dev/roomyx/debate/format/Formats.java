package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateFormat;

/** The formats in which a question is debated. */
public final class Formats {
    private Formats() {}

    /** The full debate, or the choice among the owner's options if the log has any. */
    public static DebateFormat full() {
        return new AnsweringFormat(new DecisionFormat(), true);
    }

    /** Drafts, checks and a merge, and with {@code votes} a vote on the merged text. */
    public static DebateFormat merge(boolean votes) {
        return new AnsweringFormat(new MergeFormat(votes), false);
    }

    /** Blind scores of the owner's options, and the brief. */
    public static DebateFormat quickChoice() {
        return new AnsweringFormat(SingleRoundFormat.QUICK, true);
    }

    /** Only the seats' replies to what the owner has said. */
    public static DebateFormat followUp() {
        return new FollowUpFormat();
    }
}
