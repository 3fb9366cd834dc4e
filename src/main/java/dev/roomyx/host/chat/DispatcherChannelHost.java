package dev.roomyx.host.chat;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.Records;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.inbox.InboxMessage;
import dev.roomyx.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The host's side of one channel of one dispatcher. */
record DispatcherChannelHost(ChannelHostFactory host, HostedAgent dispatcher, DispatcherConfig.ChannelConfig channel)
        implements ChannelHost {
    @Override
    public boolean deliver(Inbound message) {
        return host.inbox()
                .acceptFromChannel(
                        dispatcher,
                        message.team(),
                        InboxMessage.channel(key(message.id()), message.attributes(), message.text()));
    }

    @Override
    public boolean hasDelivered(String messageId) {
        return host.inbox().hasAccepted(dispatcher, key(messageId));
    }

    private String key(String messageId) {
        return channel.id() + ":" + messageId;
    }

    @Override
    public void keepReply(String chat, String text) {
        host.replies().add(dispatcher.name(), chat, text);
    }

    @Override
    public boolean hasTeam(String name) {
        return host.agents()
                .findByName(dispatcher.name(), name)
                .filter(agent -> agent.role() == AgentRole.LEADER && agent.state() != AgentState.CLOSED)
                .isPresent();
    }

    @Override
    public @Nullable String teamOf(McpTransportContext call) {
        HostedAgent caller = ToolArguments.caller(call, HostedAgent.class);
        return caller.role() == AgentRole.DISPATCHER ? null : caller.name();
    }

    @Override
    public Records records(String kind) {
        return new JdbcChannelStore(
                host.database(), dispatcher.name(), channel.provider().id(), kind);
    }

    @Override
    public Path stateFolder() {
        return host.root().prepareStateOf(dispatcher.name());
    }

    @Override
    public Path cacheFile(String name) {
        return host.root().prepare("cache/channels/" + dispatcher.name() + "/" + name);
    }

    @Override
    public Clock clock() {
        return host.clock();
    }

    @Override
    public void log(String line) {
        host.log().append(dispatcher.name() + ", channel " + channel.id() + ": " + line);
    }
}
