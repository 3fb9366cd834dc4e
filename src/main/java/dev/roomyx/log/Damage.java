package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A line of a log that is not as it should be.
 *
 * @param line counted from 1, blank lines included
 * @param afterSeq the seq of the message before it, or 0
 */
public record Damage(long line, long afterSeq, String problem) implements ToJson {

    public static Damage fromJson(JsonObject json) {
        return new Damage(json.integer("line", 1), json.integer("after_seq", 0), json.string("problem"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("line", line).put("after_seq", afterSeq).put("problem", problem);
    }
}
