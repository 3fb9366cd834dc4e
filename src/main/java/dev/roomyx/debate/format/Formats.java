package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateFormat;

/** The formats in which a question is debated. */
public final class Formats {
    private Formats() {}

    /** The full debate, or the choice among the owner's options if the log has any. */
    public static DebateFormat full() {
        return new AnsweringFormat(new DecisionFormat());
    }

    /** Sealed pitches, blind scores and the brief. */
    public static DebateFormat quick() {
        return new AnsweringFormat(SingleRoundFormat.QUICK);
    }

    /** Only the seats' replies to what the owner has said. */
    public static DebateFormat followUp() {
        return new FollowUpFormat();
    }
}
