package dev.roomyx.channel;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;

/** Makes channels of one kind from the {@code config} of a {@code channels[]} entry. */
public interface ChannelProvider {
    /** Such as {@code builtin:local}, or {@code plugin:<name>}. */
    String id();

    /** Refuses a config that it cannot use, with an {@link InvalidJsonException}. */
    void check(JsonObject config);

    Channel open(JsonObject config, ChannelHost host);
}
