package dev.roomyx.channel.feishu;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.feishu.access.AccessFile;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.SafeText;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Connects one Feishu app's bot to one dispatcher. A long reply is sent as several messages. */
final class FeishuChannel implements Channel {
    private static final int MAX_PARTS = 50;

    private final FeishuApi api;
    private final AccessFile access;
    private final FeishuTools tools;
    private final FeishuEventHandler eventHandler;
    private final FeishuConnection connection;
    private final AttachmentPruner pruner;

    FeishuChannel(FeishuProperties properties, ChannelHost host) {
        HttpClient httpClient = FeishuHttpClient.newClient();
        FeishuHttpClient http = new FeishuHttpClient(properties, httpClient, host.clock());
        ChatBots bots = new ChatBots(host);
        ChatBindings bindings = new ChatBindings(host);
        SeenTopicRoots seenRoots = new SeenTopicRoots(host);
        this.api = new FeishuApi(http, properties.id());
        this.access = new AccessFile(host.stateFolder(), host.clock());
        this.tools = new FeishuTools(api, host, bots, bindings);
        this.pruner = new AttachmentPruner(host, seenRoots);
        MessageDelivery delivery = new MessageDelivery(api, host, bots, bindings, seenRoots);
        this.eventHandler = new FeishuEventHandler(host, api, access, bots, delivery);
        this.connection = new FeishuConnection(http, httpClient, eventHandler, host::log);
    }

    FeishuChannel start() {
        access.createIfMissing();
        eventHandler.start();
        connection.start();
        pruner.start();
        return this;
    }

    @Override
    public JsonObject reply(String chatId, String text, @Nullable String messageId) {
        List<String> parts = MessageSplitter.split(text);
        if (parts.isEmpty() || parts.size() > MAX_PARTS) {
            throw new RoomyxException(
                    "A reply must have some text, and fit " + MAX_PARTS + " messages. Nothing was sent.");
        }
        String inReplyTo = messageId == null || messageId.isEmpty() ? null : messageId;
        FeishuApi.Address address = FeishuApi.Address.chat(chatId, inReplyTo);
        List<String> sent = new ArrayList<>();
        try {
            for (String part : parts) {
                sent.add(api.send(
                        address, "post", richText(part), UUID.randomUUID().toString()));
            }
        } catch (RoomyxException e) {
            if (sent.isEmpty()) {
                throw e;
            }
            String progress = "Only " + sent.size() + " of the reply's " + parts.size() + " parts were sent.";
            String unsent = SafeText.excerpt(parts.get(sent.size()), 80);
            throw new RoomyxException(progress + " The rest begins \"" + unsent + "\". " + e.getMessage(), e);
        }
        return new JsonObject().put("chat_id", chatId).put("message_ids", sent);
    }

    /** The content of a message of the type {@code post}, with one paragraph of Markdown. */
    private static JsonObject richText(String markdown) {
        List<JsonObject> paragraph = List.of(new JsonObject().put("tag", "md").put("text", markdown));
        return new JsonObject().put("zh_cn", new JsonObject().put("content", List.of(paragraph)));
    }

    @Override
    public boolean claims(String chatId) {
        return chatId.startsWith("oc_");
    }

    @Override
    public List<Object> tools() {
        return List.of(tools);
    }

    @Override
    public @Nullable String problem() {
        try {
            access.rules();
            return connection.problem();
        } catch (RoomyxException e) {
            return "it admits nobody. " + e.getMessage();
        }
    }

    @Override
    public void close() {
        connection.close();
        eventHandler.close();
        pruner.close();
    }
}
