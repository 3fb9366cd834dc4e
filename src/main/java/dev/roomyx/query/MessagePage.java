package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Message;
import java.util.List;

/**
 * One page of a list of messages, in file order.
 *
 * @param hasMore whether a limit ended the page before the list did
 * @param nextSeq the seq after which the next request should continue
 */
public record MessagePage(List<Message> messages, boolean hasMore, long nextSeq) implements ToJson {

    public static MessagePage fromJson(JsonObject json) {
        return new MessagePage(
                json.list("messages", Message::fromJson), json.isTrue("has_more"), json.integer("next_seq", 0));
    }

    /** On a last page, moves {@link #nextSeq} up to this seq, past the messages that were filtered out. */
    MessagePage coveringUpTo(long lastSeq) {
        return hasMore ? this : new MessagePage(messages, false, lastSeq);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("messages", messages)
                .put("has_more", hasMore)
                .put("next_seq", nextSeq);
    }
}
