package dev.roomyx.host.chat;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.store.HostLog;
import java.time.Clock;

/** Makes the {@link ChannelHost} through which one channel of one dispatcher reaches the host's services. */
public record ChannelHostFactory(
        HostRoot root,
        HostDatabase database,
        AgentRepository agents,
        AgentInbox inbox,
        LocalReplyRepository replies,
        HostLog log,
        Clock clock) {
    ChannelHost create(HostedAgent dispatcher, DispatcherConfig.ChannelConfig channel) {
        return new DispatcherChannelHost(this, dispatcher, channel);
    }
}
