package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A faulty line of a log. Readers skip a line that cannot be read, and go on with the next.
 *
 * @param line its number, counted from 1, blank lines included
 * @param afterSeq the seq of the message before it, or 0
 * @param problem what is wrong with it, as a clause such as {@code seq 7 repeats}
 */
public record Damage(long line, long afterSeq, String problem) implements ToJson {

    /**
     * Reads what {@link #toJson} wrote.
     *
     * @throws InvalidJsonException if a member is missing or has the wrong type
     */
    public static Damage fromJson(JsonObject json) {
        return new Damage(json.integer("line", 1), json.integer("after_seq", 0), json.string("problem"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("line", line).put("after_seq", afterSeq).put("problem", problem);
    }
}
