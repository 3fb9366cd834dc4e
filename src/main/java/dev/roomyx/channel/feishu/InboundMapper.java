package dev.roomyx.channel.feishu;

import static java.util.stream.Collectors.joining;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.feishu.access.AccessRequest;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Turns an admitted Feishu message into the {@link Inbound} that its agent gets. That includes the message that it
 * replies to, the messages that it forwards, and the paths of its attachments.
 */
record InboundMapper(FeishuApi api, ChannelHost host, ChatBots bots, ChatBindings bindings) {
    /** Fetches and downloads what the message refers to, and so may block for a long time. */
    Inbound toInbound(FeishuMessage message) {
        AttachmentDownloader downloads = new AttachmentDownloader(api, host, message.id());
        String text = message.content().isBundle()
                ? fetchText(message.id(), downloads)
                : message.content().text(downloads);
        if (!message.parentId().isEmpty()) {
            text = "In reply to:\n" + quote(fetchText(message.parentId(), downloads)) + "\n" + text;
        }
        Map<String, String> attributes = attributes(message);
        String team = message.inGroup() ? bindings.teamFor(message.chatId(), message.threadId()) : null;
        return new Inbound(message.id(), attributes, text, team);
    }

    private static String quote(String text) {
        return text.lines().map(line -> "> " + line + "\n").collect(joining());
    }

    private String fetchText(String messageId, AttachmentDownloader downloads) {
        return DurableQueue.attempt(
                () -> api.fetch(messageId).stream()
                        .map(MessageContent::fetched)
                        .map(content -> content.isBundle() ? "[forwarded messages]" : content.text(downloads))
                        .collect(joining("\n")),
                reason -> "[a message that could not be read: " + reason + "]");
    }

    private Map<String, String> attributes(FeishuMessage message) {
        boolean bot = message.sender() == AccessRequest.Sender.BOT;
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put("source", "feishu");
        attributes.put("chat_id", message.chatId());
        attributes.put("chat_type", message.chatType());
        attributes.put("thread_id", message.threadId());
        attributes.put("message_id", message.id());
        attributes.put("sender_id", message.senderId());
        attributes.put(
                "sender_name",
                bot ? bots.nameOf(message.chatId(), message.senderId()) : api.nameOf(message.senderId()));
        attributes.put("sender_type", bot ? "bot" : "");
        attributes.put("create_time", message.createTime());
        attributes.values().removeIf(String::isEmpty);
        return attributes;
    }
}
