package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Records;
import dev.roomyx.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the other bots in each chat: those that a user has introduced, and those only seen in an allowed chat. */
record ChatBots(ChannelHost host) {
    private static final String INTRODUCED_BY = "introduced_by";

    private Records recordsOf(String chatId) {
        return host.records("bots " + chatId);
    }

    /** Records that the user {@code userId} has introduced a bot in this chat. */
    void introduce(String chatId, Mention bot, String userId) {
        recordsOf(chatId)
                .put(bot.openId(), new JsonObject().put("name", bot.name()).put(INTRODUCED_BY, userId));
    }

    /** Records a bot that wrote in this chat, unless it is known already. */
    void recordSeen(String chatId, String botId) {
        if (recordsOf(chatId).get(botId) == null) {
            recordsOf(chatId).put(botId, new JsonObject());
        }
    }

    /** The user who introduced a bot in this chat, or {@code null} if nobody has. */
    @Nullable
    String introducerOf(String chatId, String botId) {
        return recordOf(chatId, botId).optionalString(INTRODUCED_BY);
    }

    String nameOf(String chatId, String botId) {
        return recordOf(chatId, botId).text("name");
    }

    private JsonObject recordOf(String chatId, String botId) {
        return requireNonNullElse(recordsOf(chatId).get(botId), new JsonObject());
    }

    List<JsonObject> list(String chatId) {
        return recordsOf(chatId).all().entrySet().stream()
                .map(bot -> new JsonObject()
                        .put("open_id", bot.getKey())
                        .put("name", bot.getValue().get("name"))
                        .put("introduced", bot.getValue().has(INTRODUCED_BY)))
                .toList();
    }
}
