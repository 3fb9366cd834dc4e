package dev.roomyx.channel.local;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The channel behind {@code roomyx host send} and {@code roomyx host chat}. It delivers the operator's messages, and
 * stores the replies until those commands read them.
 */
public final class LocalChannel implements Channel {
    private final ChannelHost host;

    LocalChannel(ChannelHost host) {
        this.host = host;
    }

    /** Delivers a message to the dispatcher. Returns false if one with this id was delivered before. */
    public boolean receive(String messageId, String chat, String text) {
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put("source", "local");
        attributes.put("chat_id", chat);
        attributes.put("message_id", messageId);
        return host.deliver(new Inbound(messageId, attributes, text, null));
    }

    /** Whether a message with this id has been delivered. */
    public boolean hasReceived(String messageId) {
        return host.hasDelivered(messageId);
    }

    @Override
    public JsonObject reply(String chatId, String text, @Nullable String messageId) {
        host.keepReply(chatId, text, messageId);
        return new JsonObject().put("chat_id", chatId).put("status", "sent");
    }

    /** Claims nothing. Its chats may have any name, and the host gives it those that no other channel claims. */
    @Override
    public boolean claims(String chatId) {
        return false;
    }
}
