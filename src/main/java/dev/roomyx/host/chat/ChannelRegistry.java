package dev.roomyx.host.chat;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.local.LocalChannel;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Holds the open channels of every dispatcher. They stay open while it is stopped, so that its messages are still
 * stored.
 */
public final class ChannelRegistry {
    private record OpenChannel(DispatcherConfig.ChannelConfig config, Channel channel) {}

    private final Map<String, List<OpenChannel>> byDispatcher = new ConcurrentHashMap<>();
    private final ChannelHostFactory hosts;

    public ChannelRegistry(ChannelHostFactory hosts) {
        this.hosts = hosts;
    }

    /**
     * Opens a dispatcher's channels, unless they are open already.
     *
     * @throws RoomyxException if one fails to open. The others are then closed again.
     */
    public synchronized void open(DispatcherConfig config, HostedAgent dispatcher) {
        if (byDispatcher.containsKey(config.id())) {
            return;
        }
        List<OpenChannel> opened = new ArrayList<>();
        for (DispatcherConfig.ChannelConfig channel : config.channels()) {
            try {
                ChannelHost host = hosts.create(dispatcher, channel);
                opened.add(new OpenChannel(channel, channel.provider().open(channel.config(), host)));
            } catch (RuntimeException | LinkageError e) {
                opened.forEach(open -> open.channel().close());
                throw new RoomyxException("The channel " + channel.id() + " did not open: " + e.getMessage(), e);
            }
        }
        byDispatcher.put(config.id(), opened);
    }

    private Stream<Channel> channelsOf(String dispatcher) {
        return byDispatcher.getOrDefault(dispatcher, List.of()).stream().map(OpenChannel::channel);
    }

    /** The tools of a dispatcher's {@code channel} server: {@code reply}, and those that its channels add. */
    public List<Object> toolsOf(String dispatcher) {
        List<Object> tools = new ArrayList<>();
        tools.add(new ReplyTool(chat -> channelOf(dispatcher, chat)));
        channelsOf(dispatcher).forEach(channel -> tools.addAll(channel.tools()));
        return tools;
    }

    /** The channel that claims a chat, or else the local one, or else the first. */
    private Channel channelOf(String dispatcher, String chat) {
        return channelsOf(dispatcher)
                .filter(channel -> channel.claims(chat))
                .findFirst()
                .or(() -> channelsOf(dispatcher)
                        .filter(LocalChannel.class::isInstance)
                        .findFirst())
                .or(() -> channelsOf(dispatcher).findFirst())
                .orElseThrow(() -> new RoomyxException("The dispatcher " + dispatcher + " has no channel."));
    }

    /**
     * A dispatcher's local channel, for sending a message in this chat.
     *
     * @throws RoomyxException if it has none, or if replies to this chat would go to another channel
     */
    public LocalChannel localOf(String dispatcher, String chat) {
        if (!byDispatcher.containsKey(dispatcher)) {
            throw new RoomyxException("The dispatcher " + dispatcher
                    + " is not enabled. Start it with `roomyx host dispatcher start " + dispatcher + "`.");
        }
        if (channelOf(dispatcher, chat) instanceof LocalChannel local) {
            return local;
        }
        if (channelsOf(dispatcher).anyMatch(LocalChannel.class::isInstance)) {
            throw new RoomyxException(
                    "The chat id " + chat + " belongs to another channel. Choose another with --chat.");
        }
        throw new RoomyxException("The dispatcher " + dispatcher
                + " has no channel with the provider builtin:local. Add one to its channels[].");
    }

    /** A row for each open channel, with its {@code problem} if it has one. */
    public List<JsonObject> describe(String dispatcher) {
        return byDispatcher.getOrDefault(dispatcher, List.of()).stream()
                .map(open -> new JsonObject()
                        .put("id", open.config().id())
                        .put("provider", open.config().provider().id())
                        .put("problem", open.channel().problem()))
                .toList();
    }

    /** Closes every channel. */
    public synchronized void close() {
        byDispatcher.keySet().stream().flatMap(this::channelsOf).forEach(Channel::close);
    }
}
