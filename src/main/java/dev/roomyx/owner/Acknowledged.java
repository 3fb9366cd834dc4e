package dev.roomyx.owner;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * Confirms that an owner command is no longer pending.
 *
 * @param id the command's id
 * @param seq the seq of the message that records it, or {@code null} if it was only acknowledged
 */
public record Acknowledged(String id, @Nullable Long seq) implements ToJson {
    @Override
    public JsonObject toJson() {
        return new JsonObject().put("acked", true).put("id", id).put("seq", seq);
    }
}
