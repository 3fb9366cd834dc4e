package dev.roomyx.channel.feishu;

import dev.roomyx.channel.feishu.access.Knock;
import dev.roomyx.json.JsonObject;

/** The event {@code im.message.receive_v1}. What it does not have is empty. */
record Received(
        String id,
        String chatId,
        String chatType,
        String threadId,
        String parentId,
        String createTime,
        Knock.Sender sender,
        String senderId,
        Content content) {
    static Received fromJson(JsonObject event) {
        JsonObject message = event.object("message");
        JsonObject sender = event.object("sender");
        String senderId = sender.get("sender_id") instanceof JsonObject ids ? ids.text("open_id") : "";
        return new Received(
                message.nonEmptyString("message_id"),
                message.nonEmptyString("chat_id"),
                message.text("chat_type"),
                message.text("thread_id"),
                message.text("parent_id"),
                message.text("create_time"),
                switch (senderId.isEmpty() ? "" : sender.text("sender_type")) {
                    case "user" -> Knock.Sender.PERSON;
                    case "bot", "app" -> Knock.Sender.BOT;
                    default -> Knock.Sender.UNKNOWN;
                },
                senderId,
                new Content(
                        message.string("message_id"),
                        message.text("message_type"),
                        message.text("content"),
                        Mention.allIn(message)));
    }

    boolean inGroup() {
        return !chatType.equals("p2p");
    }

    Api.Address answer() {
        return Api.Address.chat(chatId, id);
    }
}
