package dev.roomyx.host;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.local.LocalChannel;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.inbox.Agent;
import dev.roomyx.host.inbox.Inbox;
import dev.roomyx.host.inbox.Input;
import dev.roomyx.host.store.Replies;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The open channels of every dispatcher. */
final class Channels implements AutoCloseable {
    private final Map<String, List<Channel>> byDispatcher = new ConcurrentHashMap<>();
    private final Inbox inbox;
    private final Replies replies;

    Channels(Inbox inbox, Replies replies) {
        this.inbox = inbox;
        this.replies = replies;
    }

    /** Opens a dispatcher's channels, unless they are open. They stay so while it is stopped, and its messages wait. */
    void open(DispatcherConfig config, Agent dispatcher) {
        byDispatcher.computeIfAbsent(
                config.id(),
                id -> config.channels().stream()
                        .map(channel -> channel.provider().open(channel.config(), new ChannelHost() {
                            @Override
                            public boolean deliver(String messageId, Map<String, String> attributes, String text) {
                                return inbox.accept(
                                        dispatcher.id(),
                                        Input.channel(channel.id() + ":" + messageId, attributes, text));
                            }

                            @Override
                            public void keepReply(String chat, String text) {
                                replies.add(id, chat, text);
                            }
                        }))
                        .toList());
    }

    List<Object> toolsOf(String dispatcher) {
        return byDispatcher.getOrDefault(dispatcher, List.of()).stream()
                .flatMap(channel -> channel.tools().stream())
                .toList();
    }

    LocalChannel localOf(String dispatcher) {
        if (!byDispatcher.containsKey(dispatcher)) {
            throw new RoomyxException("The dispatcher " + dispatcher
                    + " is not enabled. Start it with `roomyx host dispatcher start " + dispatcher + "`.");
        }
        return byDispatcher.get(dispatcher).stream()
                .filter(LocalChannel.class::isInstance)
                .map(LocalChannel.class::cast)
                .findFirst()
                .orElseThrow(() -> new RoomyxException("The dispatcher " + dispatcher
                        + " has no channel with the provider builtin:local. Add one to its channels[]."));
    }

    @Override
    public void close() {
        byDispatcher.values().forEach(channels -> channels.forEach(Channel::close));
    }
}
