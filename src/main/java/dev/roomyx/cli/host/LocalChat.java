package dev.roomyx.cli.host;

import dev.roomyx.json.JsonObject;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.function.Consumer;

/** One chat with one dispatcher of the running host, on its local channel. */
record LocalChat(HostClient host, String dispatcher, String id) {
    /**
     * What one read found.
     *
     * @param busy whether the dispatcher still had unfinished inputs
     */
    record ReadResult(boolean hadReplies, boolean busy) {}

    static String newMessageId() {
        return RandomIds.random("m-", 12);
    }

    /** Sends a message. The receipt says whether it was {@code new}, and whether the dispatcher is {@code running}. */
    JsonObject send(String messageId, String text) {
        return host.call("send", address().put("message_id", messageId).put("text", text));
    }

    /** Waits for unread replies, and shows those that the host returns. */
    ReadResult read(long waitMillis, Consumer<String> show) {
        return read(waitMillis, Integer.MAX_VALUE, show);
    }

    /** Waits for unread replies, and shows up to {@code maxReplies}. A reply is marked as read only once it has been shown. */
    ReadResult read(long waitMillis, int maxReplies, Consumer<String> show) {
        JsonObject answer = host.call("replies", address().put("timeout_ms", waitMillis));
        List<JsonObject> replies = answer.items("replies", JsonObject.class);
        for (JsonObject reply : replies.subList(0, Math.min(maxReplies, replies.size()))) {
            show.accept(SafeText.block(reply.string("text")));
            host.call("mark_read", new JsonObject().put("id", reply.get("id")));
        }
        return new ReadResult(!replies.isEmpty(), answer.isTrue("busy"));
    }

    private JsonObject address() {
        return new JsonObject().put("dispatcher", dispatcher).put("chat_id", id);
    }
}
