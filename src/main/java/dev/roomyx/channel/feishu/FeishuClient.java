package dev.roomyx.channel.feishu;

import dev.roomyx.channel.support.ChatAddress;
import dev.roomyx.channel.support.ChatClient;
import dev.roomyx.channel.support.IncomingMessage;
import dev.roomyx.channel.support.Prompt;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.UUID;

/**
 * Reads Feishu's message events, and sends replies as rich text and prompts as cards. In a topic group, a reply that
 * names no message starts a new topic.
 */
final class FeishuClient implements ChatClient {
    /** Feishu takes 30 KB a request. This leaves room for the rest of a card. */
    private static final int MAX_CARD_TEXT_BYTES = 24_000;

    private final FeishuApi api;
    private volatile String ownBotId = "";

    FeishuClient(FeishuApi api) {
        this.api = api;
    }

    /** Asks Feishu which bot is ours. Until then, no message counts as mentioning it. */
    void identifyBot() {
        ownBotId = api.bot().openId();
    }

    String ownBotId() {
        return ownBotId;
    }

    @Override
    public IncomingMessage read(JsonObject event) {
        FeishuMessage message = FeishuMessage.fromJson(event);
        boolean mentionsUs = message.content().mentions().stream()
                .anyMatch(mention -> mention.openId().equals(ownBotId));
        return new IncomingMessage(
                message.id(),
                message.chatId(),
                message.inGroup(),
                message.threadId(),
                message.id(),
                message.sender(),
                message.senderId(),
                mentionsUs,
                message.content().typedTextWithout(ownBotId));
    }

    @Override
    public String senderName(JsonObject event) {
        return api.nameOf(FeishuMessage.fromJson(event).senderId());
    }

    @Override
    public List<String> split(String markdown) {
        return RichText.split(markdown);
    }

    @Override
    public String sendPart(ChatAddress to, String part) {
        return api.send(to, "post", RichText.of(part), UUID.randomUUID().toString());
    }

    @Override
    public boolean fits(String text, String detail) {
        // In a request, the text is JSON inside a JSON string.
        return Json.toBytes(Json.compact(text + detail)).length <= MAX_CARD_TEXT_BYTES;
    }

    @Override
    public String sendPrompt(ChatAddress to, Prompt prompt, String key) {
        if (prompt.title().isEmpty()) {
            return api.send(to, "text", new JsonObject().put("text", prompt.text()), key);
        }
        return api.send(to, "interactive", Cards.of(prompt), key);
    }

    @Override
    public void updatePrompt(String handle, Prompt prompt) {
        api.updateCard(handle, Cards.of(prompt));
    }
}
