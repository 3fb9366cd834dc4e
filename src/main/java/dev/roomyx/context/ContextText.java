package dev.roomyx.context;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A text that every seat gets.
 *
 * @param name the file's path as the user would write it, or {@code stdin}
 */
public record ContextText(String name, String text) implements ToJson {
    /** Reads what {@link #toJson} wrote. */
    public static ContextText fromJson(JsonObject json) {
        return new ContextText(json.string("name"), json.string("text"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("name", name).put("text", text);
    }
}
