package dev.roomyx.channel.local;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.ChannelProvider;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;

/** Provides {@code builtin:local}, the {@link LocalChannel}, which takes no settings. */
public final class LocalChannelProvider implements ChannelProvider {
    @Override
    public String id() {
        return "builtin:local";
    }

    @Override
    public void check(JsonObject config) {
        if (!config.keys().isEmpty()) {
            throw new InvalidJsonException(
                    "the local channel takes no settings, and has " + String.join(", ", config.keys()));
        }
    }

    @Override
    public Channel open(JsonObject config, ChannelHost host) {
        return new LocalChannel(host);
    }
}
