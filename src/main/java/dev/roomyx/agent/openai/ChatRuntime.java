package dev.roomyx.agent.openai;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.AgentRuntime.Capability;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.CostReporting;
import dev.roomyx.agent.GrammarDecoding;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.net.HttpProxy;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One model at one endpoint. Its conversations share a client, and with it what has been learnt about the server. They
 * are held only in memory, so a hosted agent forgets everything when it is stopped.
 */
final class ChatRuntime implements AgentRuntime, GrammarDecoding, CostReporting {
    private final String name;
    private final ChatModel model;
    private final ChatApi api;
    private final Endpoint endpoint;
    private final @Nullable HttpProxy proxy;
    private final ChatClient client;

    ChatRuntime(String name, ChatModel model, ChatApi api, Endpoint endpoint, Map<String, String> environment) {
        this.name = name;
        this.model = model;
        this.api = api;
        this.endpoint = endpoint;
        HttpTransport transport = new HttpTransport(endpoint.urls().get(0), api.headers(endpoint), environment);
        this.proxy = transport.proxy();
        this.client = new ChatClient(api, endpoint, transport);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String model() {
        return model.name();
    }

    @Override
    public Set<Capability> capabilities() {
        return EnumSet.of(Capability.STRUCTURED_OUTPUT);
    }

    @Override
    public boolean decodesByGrammar() {
        return api.decodesByGrammar();
    }

    @Override
    public boolean isGrammarGuessed() {
        return api.isGrammarGuessed();
    }

    @Override
    public Source costSource() {
        return model.traits().costSource();
    }

    @Override
    public Conversation open(Briefing briefing, Consumer<AgentEvent> listener) {
        if (briefing.resumeId() != null
                || !briefing.mcpServers().isEmpty()
                || !briefing.skillRoots().isEmpty()) {
            throw new RoomyxException("The agent " + name + ":" + model.name()
                    + " only talks: it cannot resume a conversation, or use tools or skills.");
        }
        return new ChatConversation(
                briefing.instructions(),
                (messages, raises) -> client.complete(messages, briefing.replySchema(), listener, raises),
                listener);
    }

    @Override
    public String examine() {
        String key = endpoint.key().isEmpty() ? ", with no key" : ", with a key";
        return model.name() + " at " + endpoint + key + (proxy == null ? "" : ", through the proxy " + proxy);
    }
}
