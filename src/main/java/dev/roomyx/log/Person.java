package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A participant of a room.
 *
 * @param id what their messages carry as the author; unique in a roster
 * @param name what people read; need not be unique
 */
public record Person(String id, String name) implements ToJson {

    /**
     * Reads an object with {@code id} and {@code name}.
     *
     * @throws InvalidJsonException if either is no string
     */
    public static Person fromJson(JsonObject json) {
        return new Person(json.string("id"), json.string("name"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("id", id).put("name", name);
    }
}
