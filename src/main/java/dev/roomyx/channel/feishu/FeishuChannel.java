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

/** One app's bot, serving one dispatcher. */
final class FeishuChannel implements Channel {
    private static final int MAX_PARTS = 50;

    private final FeishuApi api;
    private final AccessFile access;
    private final FeishuTools tools;
    private final FeishuEventHandler eventHandler;
    private final FeishuConnection connection;

    FeishuChannel(FeishuProperties properties, ChannelHost host) {
        HttpClient httpClient = FeishuHttpClient.newClient();
        FeishuHttpClient http = new FeishuHttpClient(properties, httpClient, host.clock());
        ChatBots bots = new ChatBots(host);
        ChatBindings bindings = new ChatBindings(host);
        this.api = new FeishuApi(http, properties.id());
        this.access = new AccessFile(host.stateFolder(), host.clock());
        this.tools = new FeishuTools(api, host, bots, bindings);
        this.eventHandler = new FeishuEventHandler(host, api, access, bots, bindings);
        this.connection = new FeishuConnection(http, httpClient, eventHandler, host::log);
    }

    FeishuChannel start() {
        access.createIfMissing();
        eventHandler.start();
        connection.start();
        return this;
    }

    @Override
    public JsonObject reply(String chatId, String text, @Nullable String messageId) {
        List<String> parts = MessageSplitter.split(text);
        if (parts.isEmpty() || parts.size() > MAX_PARTS) {
            throw new RoomyxException(
                    "A reply must have some text, and fit " + MAX_PARTS + " messages. Nothing was sent.");
        }
        List<String> sent = new ArrayList<>();
        try {
            for (String part : parts) {
                sent.add(api.send(
                        FeishuApi.Address.chat(chatId, messageId == null || messageId.isEmpty() ? null : messageId),
                        "post",
                        post(part),
                        UUID.randomUUID().toString()));
            }
        } catch (RoomyxException e) {
            throw sent.isEmpty()
                    ? e
                    : new RoomyxException(
                            "Only " + sent.size() + " of the reply's " + parts.size()
                                    + " parts were sent. The rest begins \""
                                    + SafeText.excerpt(parts.get(sent.size()), 80) + "\". " + e.getMessage(),
                            e);
        }
        return new JsonObject().put("chat_id", chatId).put("message_ids", sent);
    }

    private static JsonObject post(String markdown) {
        return new JsonObject()
                .put(
                        "zh_cn",
                        new JsonObject()
                                .put(
                                        "content",
                                        List.of(List.of(new JsonObject()
                                                .put("tag", "md")
                                                .put("text", markdown)))));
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
    }
}
