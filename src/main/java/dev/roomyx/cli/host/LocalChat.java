package dev.roomyx.cli.host;

import dev.roomyx.host.client.HostClient;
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

    /** Says so if the receipt of a message shows that nobody will read it for now. */
    void noteIfStopped(JsonObject receipt, Consumer<String> note) {
        if (!receipt.isTrue("running")) {
            note.accept("Note: " + dispatcher + " is stopped. The message waits for `roomyx host dispatcher start "
                    + dispatcher + "`.");
        }
    }

    /** Waits for unread replies, and shows those that the host returns. */
    ReadResult read(long waitMillis, Consumer<String> show) {
        JsonObject answer = host.call("replies", address().put("timeout_ms", waitMillis));
        List<JsonObject> replies = answer.items("replies", JsonObject.class);
        replies.forEach(reply -> showAndMarkRead(reply, show));
        return new ReadResult(!replies.isEmpty(), answer.isTrue("busy"));
    }

    /**
     * Waits for the answer to one message, and returns whether it came.
     *
     * @param showOther gets the replies that come before it, and answer something else
     */
    boolean readAnswer(String messageId, long waitMillis, Consumer<String> showAnswer, Consumer<String> showOther) {
        JsonObject result =
                host.call("replies", address().put("timeout_ms", waitMillis).put("message_id", messageId));
        long answerId = result.has("answer") ? result.object("answer").integer("id", 0) : Long.MAX_VALUE;
        for (JsonObject reply : result.items("replies", JsonObject.class)) {
            if (reply.integer("id", 0) < answerId) {
                showAndMarkRead(reply, showOther);
            }
        }
        if (result.has("answer")) {
            showAndMarkRead(result.object("answer"), showAnswer);
        }
        return result.has("answer");
    }

    /** A reply is marked as read only once it has been shown. */
    private void showAndMarkRead(JsonObject reply, Consumer<String> show) {
        show.accept(SafeText.block(reply.string("text")));
        host.call("mark_read", new JsonObject().put("id", reply.get("id")));
    }

    private JsonObject address() {
        return new JsonObject().put("dispatcher", dispatcher).put("chat_id", id);
    }
}
