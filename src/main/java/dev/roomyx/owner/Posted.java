package dev.roomyx.owner;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/** The answer to a post. */
public record Posted(String id, Status status, @Nullable String reason) implements ToJson {
    /** Only a dispatcher that is attached to the server can accept or refuse. */
    public enum Status implements Keyword {
        QUEUED,
        ACCEPTED,
        REFUSED
    }

    public static Posted fromJson(JsonObject json) {
        return new Posted(
                json.string("id"),
                Keyword.parse(Status.values(), json.string("status"), "status"),
                json.optionalString("reason"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("status", status.word())
                .put("accepted", status == Status.ACCEPTED)
                .put("reason", reason);
    }
}
