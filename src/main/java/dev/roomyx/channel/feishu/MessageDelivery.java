package dev.roomyx.channel.feishu;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.feishu.access.AccessRequest;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Gives an admitted Feishu message to the host, for the agent that serves its conversation. The text includes the
 * message that it replies to, the messages that it forwards, and the paths of its attachments.
 */
record MessageDelivery(
        FeishuApi api, ChannelHost host, ChatBots bots, ChatBindings bindings, SeenTopicRoots seenRoots) {
    /**
     * Delivers a message, unless that was done before. It fetches and downloads what the message refers to, and so may
     * block for a long time.
     */
    void deliver(FeishuMessage message) {
        if (host.hasDelivered(message.id())) {
            return;
        }
        MessageReader reader = new MessageReader(api, new AttachmentDownloader(api, host, message.id()));
        String text = reader.textOf(message.content());
        Map<String, String> attributes = attributes(message);
        String team = message.inGroup() ? bindings.teamFor(message.chatId(), message.threadId()) : null;

        boolean isReply = !message.parentId().isEmpty();
        boolean givesRoot = message.inTopic() && !isReply;
        if (isReply && !(message.inTopic() && seenRoots.contains(team, message.parentId()))) {
            MessageReader.Quote quote = reader.quote(message.parentId());
            text = "In reply to:\n" + quote.text() + "\n\n" + text;
            givesRoot = message.inTopic() && !quote.worthRetrying();
        }
        host.deliver(new Inbound(message.id(), attributes, text, team));
        if (givesRoot) {
            seenRoots.add(team, isReply ? message.parentId() : message.id());
        }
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
