package dev.roomyx.channel.feishu;

import dev.roomyx.json.JsonObject;
import java.util.List;

/**
 * Someone whom a message mentions.
 *
 * @param key what stands for them in its text, such as {@code @_user_1}
 */
record Mention(String key, String openId, String name) {
    /** Reads a message's mentions. In an event, each {@code id} is an object; in a fetched message, it is a string. */
    static List<Mention> allIn(JsonObject message) {
        return message.items("mentions", JsonObject.class).stream()
                .map(json -> new Mention(
                        json.text("key"),
                        json.get("id") instanceof JsonObject ids ? ids.text("open_id") : json.text("id"),
                        json.text("name")))
                .toList();
    }
}
