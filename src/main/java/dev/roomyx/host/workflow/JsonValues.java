package dev.roomyx.host.workflow;

import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between the maps and lists of the MCP SDK and the {@link JsonObject}s that scripts exchange. Nulls are kept. */
final class JsonValues {
    private JsonValues() {}

    /** Turns each map in a tool's argument into a {@link JsonObject}. */
    static @Nullable Object fromMaps(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            JsonObject object = new JsonObject();
            map.forEach((key, member) -> object.putNullable(key.toString(), fromMaps(member)));
            return object;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> converted = new ArrayList<>();
            items.forEach(item -> converted.add(fromMaps(item)));
            return converted;
        }
        return value;
    }

    /** Turns an object, and each object inside it, into a map. */
    @SuppressWarnings("NullAway") // A schema may hold a null, although the validator's signature does not say so.
    static Map<String, Object> toMap(JsonObject object) {
        Map<String, Object> map = new LinkedHashMap<>();
        object.keys().forEach(key -> map.put(key, toMaps(object.get(key))));
        return map;
    }

    private static @Nullable Object toMaps(@Nullable Object value) {
        if (value instanceof JsonObject object) {
            return toMap(object);
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> converted = new ArrayList<>();
            items.forEach(item -> converted.add(toMaps(item)));
            return converted;
        }
        return value;
    }
}
