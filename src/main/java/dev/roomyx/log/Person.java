package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/** A participant: the id that messages carry, and the name that people read. */
public record Person(String id, String name) implements ToJson {

    public static Person fromJson(JsonObject json) {
        return new Person(json.string("id"), json.string("name"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("id", id).put("name", name);
    }
}
