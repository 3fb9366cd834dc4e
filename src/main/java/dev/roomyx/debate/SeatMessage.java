package dev.roomyx.debate;

import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import org.jspecify.annotations.Nullable;

/** One message of a seat's reply, checked. It has no author: the dispatcher sets that. */
record SeatMessage(
        Kind kind,
        String body,
        @Nullable Long inReplyTo,
        @Nullable Double score,
        @Nullable Vote vote) {

    /** A score that an edit in mid-phase has put off the scale is void anyway, and is left out. */
    Draft draft(String seat, Threshold bar) {
        return Draft.of(seat, body)
                .kind(kind)
                .inReplyTo(inReplyTo)
                .score(score != null && bar.isOnScale(score) ? score : null)
                .vote(vote);
    }
}
