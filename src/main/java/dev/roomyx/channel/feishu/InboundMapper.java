package dev.roomyx.channel.feishu;

import static java.util.stream.Collectors.joining;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.feishu.access.AccessRequest;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns an admitted message into what its agent gets: text with what it quotes and holds, and the envelope's attributes. */
record InboundMapper(FeishuApi api, ChannelHost host, ChatBots bots, ChatBindings bindings) {
    Inbound toInbound(FeishuMessage message) {
        AttachmentDownloader downloads = new AttachmentDownloader(api, host, message.id());
        String own = message.content().isBundle()
                ? fetched(message.id(), downloads)
                : message.content().text(downloads);
        String text = message.parentId().isEmpty()
                ? own
                : "In reply to:\n"
                        + fetched(message.parentId(), downloads)
                                .lines()
                                .map(line -> "> " + line + "\n")
                                .collect(joining())
                        + "\n" + own;
        return new Inbound(
                message.id(),
                attributes(message),
                text,
                message.inGroup() ? bindings.teamFor(message.chatId(), message.threadId()) : null);
    }

    private String fetched(String messageId, AttachmentDownloader downloads) {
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
