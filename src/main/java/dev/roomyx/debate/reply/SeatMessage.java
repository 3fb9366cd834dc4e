package dev.roomyx.debate.reply;

import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import org.jspecify.annotations.Nullable;

/** One message of a seat's reply, after it has been checked. It has no author, because the runner sets that. */
public record SeatMessage(
        Kind kind,
        String body,
        @Nullable Long inReplyTo,
        @Nullable Double score,
        @Nullable Vote vote) {

    /**
     * The message as the log takes it. A score that a goal edit in mid-phase has put off the scale is void anyway, and is
     * left out.
     */
    public Draft toDraft(String seat, Threshold bar) {
        return Draft.of(seat, body)
                .kind(kind)
                .inReplyTo(inReplyTo)
                .score(score != null && bar.isOnScale(score) ? score : null)
                .vote(vote);
    }
}
