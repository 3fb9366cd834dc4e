package dev.roomyx.debate.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What could be used of a model's reply.
 *
 * @param messages the valid messages; none for a pass
 * @param fault why the seat must be asked again, in words that it can act on; {@code null} if the reply is complete
 */
public record CheckedReply(
        List<SeatMessage> messages, @Nullable String fault) {
    static final CheckedReply PASS = new CheckedReply(List.of(), null);

    static CheckedReply unusable(String fault) {
        return new CheckedReply(List.of(), fault);
    }
}
