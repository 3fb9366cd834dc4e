package dev.roomyx.channel;

import dev.roomyx.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON objects by key, in the host's database. A change is on disk when its call returns. */
public interface Records {
    @Nullable
    JsonObject get(String key);

    void put(String key, JsonObject value);

    void remove(String key);

    /** In the order in which their keys were first put. */
    Map<String, JsonObject> all();
}
