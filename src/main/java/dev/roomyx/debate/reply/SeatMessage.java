package dev.roomyx.debate.reply;

import dev.roomyx.log.Draft;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import org.jspecify.annotations.Nullable;

/** One message of a seat's reply, after it has been checked. It has no author, because the runner sets that. */
public record SeatMessage(
        ReplyKind kind,
        String body,
        @Nullable Long inReplyTo,
        @Nullable Double score,
        @Nullable Vote vote,
        Marks marks) {

    /** Creates a message with no marks beyond the act of its kind. */
    public SeatMessage(
            ReplyKind kind, String body, @Nullable Long inReplyTo, @Nullable Double score, @Nullable Vote vote) {
        this(kind, body, inReplyTo, score, vote, Marks.NONE);
    }

    /**
     * The message as the log takes it. A score that a goal edit in mid-phase has put off the scale is void anyway, and is
     * left out.
     */
    public Draft toDraft(String seat, Threshold bar) {

        return Draft.of(kind.isDispatchersNote() ? Roster.DISPATCHER : seat, body)
                .kind(kind.stored())
                .marks(kind.act() == null ? marks : marks.withAct(kind.act()))
                .inReplyTo(inReplyTo)
                .score(score != null && bar.isOnScale(score) ? score : null)
                .vote(vote);
    }

    /** Returns the same message with another body. */
    public SeatMessage withBody(String other) {
        return new SeatMessage(kind, other, inReplyTo, score, vote, marks);
    }

    /** Whether this is a question to the owner or a withdrawal, which a seat may send beside what it was asked for. */
    boolean isAside() {
        return kind == ReplyKind.WITHDRAW || (kind == ReplyKind.QUESTION && inReplyTo == null);
    }
}
