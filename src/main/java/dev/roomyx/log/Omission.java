package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/** A file that was not reviewed, and why. */
public record Omission(String path, String reason) implements ToJson {

    static Omission fromJson(JsonObject json) {
        return new Omission(json.string("path"), json.string("reason"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("path", path).put("reason", reason);
    }
}
