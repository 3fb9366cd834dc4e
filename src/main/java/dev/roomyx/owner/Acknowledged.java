package dev.roomyx.owner;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * The answer to an acknowledgement.
 *
 * @param seq the message that records the command, if it was recorded
 */
public record Acknowledged(String id, @Nullable Long seq) implements ToJson {
    @Override
    public JsonObject toJson() {
        return new JsonObject().put("acked", true).put("id", id).put("seq", seq);
    }
}
