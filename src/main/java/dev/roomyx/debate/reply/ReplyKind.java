package dev.roomyx.debate.reply;

import dev.roomyx.log.Act;
import dev.roomyx.log.Kind;
import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/** The kinds of message that a seat can send. The log has fewer kinds, so some are stored as a status with an {@link Act}. */
public enum ReplyKind implements Keyword {
    PITCH(Kind.PITCH, null),
    CHALLENGE(Kind.CHALLENGE, null),
    QUESTION(Kind.QUESTION, null),
    ANSWER(Kind.ANSWER, null),
    CONCEDE(Kind.ANSWER, Act.CONCEDE),
    VOTE(Kind.VOTE, null),
    AMEND(Kind.STATUS, Act.AMEND),
    WITHDRAW(Kind.STATUS, Act.WITHDRAW),
    REASON(Kind.STATUS, Act.REASON),
    RISK(Kind.STATUS, Act.RISK),
    NEXT_STEP(Kind.STATUS, Act.NEXT_STEP),
    CORRECTION(Kind.STATUS, Act.CORRECTION),
    ALTERNATIVE(Kind.STATUS, Act.ALTERNATIVE),
    FINDING(Kind.PITCH, null),
    FIXED(Kind.STATUS, Act.FIXED),
    /** A request to see something of the repository. The log has one note from the dispatcher for all those of a turn. */
    LOOKUP(Kind.STATUS, Act.LOOKUP),
    /** The dispatcher's note that a seat cannot see the images. No seat sends this kind. */
    UNSEEN(Kind.STATUS, Act.UNSEEN),
    /** What is left of a finding whose quote is not in the file. No seat sends this kind. */
    DROPPED(Kind.STATUS, Act.DROPPED);

    private final Kind stored;
    private final @Nullable Act act;

    ReplyKind(Kind stored, @Nullable Act act) {
        this.stored = stored;
        this.act = act;
    }

    /** Returns whether the log has such a message from the dispatcher, and not from the seat. */
    boolean isDispatchersNote() {
        return this == LOOKUP || this == UNSEEN || this == DROPPED;
    }

    Kind stored() {
        return stored;
    }

    @Nullable
    Act act() {
        return act;
    }
}
