package dev.roomyx.testing;

import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** An {@code im.message.receive_v1} event, being put together. */
public final class FakeFeishuMessage {
    public final String id = "om_" + UUID.randomUUID().toString().replace("-", "");
    private final JsonObject sender = new JsonObject();
    private final JsonObject message = new JsonObject();
    private final List<JsonObject> mentions = new ArrayList<>();

    private FakeFeishuMessage(String from, String chat, String chatType, String text) {
        sender.put("sender_type", "user").put("sender_id", new JsonObject().put("open_id", from));
        message.put("message_id", id)
                .put("chat_id", chat)
                .put("chat_type", chatType)
                .put("create_time", "1767323045678")
                .put("mentions", mentions)
                .put("message_type", "text")
                .put("content", new JsonObject().put("text", text).toString());
    }

    public static FakeFeishuMessage direct(String from, String text) {
        return new FakeFeishuMessage(from, "oc_with_" + from, "p2p", text);
    }

    /** A message in a group that mentions the bot first. */
    public static FakeFeishuMessage mention(String from, String chat, String text) {
        return aside(from, chat, "@_user_1 " + text).mentioning(FakeFeishu.BOT, "Desk");
    }

    public static FakeFeishuMessage aside(String from, String chat, String text) {
        return new FakeFeishuMessage(from, chat, "group", text);
    }

    public FakeFeishuMessage mentioning(String openId, String name) {
        mentions.add(new JsonObject()
                .put("key", "@_user_" + (mentions.size() + 1))
                .put("id", new JsonObject().put("open_id", openId))
                .put("name", name));
        return this;
    }

    public FakeFeishuMessage sentBy(String senderType) {
        sender.put("sender_type", senderType);
        return this;
    }

    public FakeFeishuMessage with(String key, String value) {
        message.put(key, value);
        return this;
    }

    /** Makes this a later message of a topic. Feishu gives the topic's first message as the parent of each. */
    public FakeFeishuMessage inTopic(String threadId, String rootId) {
        return with("thread_id", threadId).with("root_id", rootId).with("parent_id", rootId);
    }

    /** A message as Feishu returns it when it is fetched. Single quotes stand for double ones in the content. */
    public static JsonObject stored(String id, String type, String content) {
        return new JsonObject()
                .put("message_id", id)
                .put("msg_type", type)
                .put("body", new JsonObject().put("content", content.replace('\'', '"')));
    }

    /** Single quotes stand for double ones in the content. */
    public FakeFeishuMessage holding(String type, String content) {
        return with("message_type", type).with("content", content.replace('\'', '"'));
    }

    public JsonObject event() {
        return envelope(
                "im.message.receive_v1", new JsonObject().put("sender", sender).put("message", message));
    }

    public static JsonObject envelope(String type, JsonObject event) {
        return new JsonObject()
                .put("schema", "2.0")
                .put(
                        "header",
                        new JsonObject()
                                .put("event_id", UUID.randomUUID().toString())
                                .put("event_type", type)
                                .put("app_id", FakeFeishu.APP))
                .put("event", event);
    }
}
