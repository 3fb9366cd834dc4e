package dev.roomyx.channel.local;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries the operator's messages in, and keeps the replies. */
public final class LocalChannel implements Channel {
    private final ChannelHost host;

    LocalChannel(ChannelHost host) {
        this.host = host;
    }

    /** Returns false for a message that was accepted before. */
    public boolean receive(String messageId, String chat, String text) {
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put("source", "local");
        attributes.put("chat_id", chat);
        attributes.put("message_id", messageId);
        return host.deliver(new Inbound(messageId, attributes, text, null));
    }

    @Override
    public JsonObject reply(String chatId, String text, @Nullable String messageId) {
        host.keepReply(chatId, text);
        return new JsonObject().put("chat_id", chatId).put("status", "sent");
    }

    /** Its chats may have any name, so it gets those that no other channel claims. */
    @Override
    public boolean claims(String chatId) {
        return false;
    }
}
