package dev.roomyx.debate.outside;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * What the run has made of a reply.
 *
 * @param fault why the reply was refused, or {@code null} if it was accepted
 */
public record ReplyReceipt(@Nullable String fault) implements ToJson {

    static ReplyReceipt fromJson(JsonObject json) {
        return new ReplyReceipt(json.optionalString("fault"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("fault", fault);
    }
}
