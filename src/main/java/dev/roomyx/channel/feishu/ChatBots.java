package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Records;
import dev.roomyx.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The other bots in each chat: those that were introduced, and those that were only seen in an allowed chat. */
record ChatBots(ChannelHost host) {
    private static final String INTRODUCED_BY = "introduced_by";

    private Records recordsOf(String chatId) {
        return host.records("bots " + chatId);
    }

    void introduce(String chatId, Mention bot, String userId) {
        recordsOf(chatId)
                .put(bot.openId(), new JsonObject().put("name", bot.name()).put(INTRODUCED_BY, userId));
    }

    void recordSeen(String chatId, String botId) {
        if (recordsOf(chatId).get(botId) == null) {
            recordsOf(chatId).put(botId, new JsonObject());
        }
    }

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
