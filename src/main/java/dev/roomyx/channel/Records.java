package dev.roomyx.channel;

import dev.roomyx.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A channel's durable store of JSON objects by key, from {@link ChannelHost#records}. It lives in the host's database,
 * and survives restarts.
 *
 * <p>Any thread may call it. Each call is atomic, and a change is on disk when its call returns. A sequence of calls is
 * not atomic, so guard a read followed by a write with a lock of your own.
 */
public interface Records {
    /**
     * Returns a copy of the object under a key, or {@code null} if there is none. To change it, {@link #put} it back.
     */
    @Nullable
    JsonObject get(String key);

    /** Stores an object under a key, in place of any that is there. */
    void put(String key, JsonObject value);

    /** Removes the object under a key. Does nothing if there is none. */
    void remove(String key);

    /**
     * Returns a copy of all the records, in the order in which their keys were added. Replacing a value keeps its
     * position, so the store can serve as a queue.
     */
    Map<String, JsonObject> all();
}
