package dev.roomyx.owner;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@link OwnerInbox#post}.
 *
 * @param id the id that the command got
 * @param status what has become of it
 * @param reason why it was refused or has to wait, if there is something to say
 */
public record Posted(String id, Status status, @Nullable String reason) implements ToJson {
    /** What has become of a command. Only a dispatcher that is attached to the server can accept or refuse. */
    public enum Status implements Keyword {
        /** It is pending, and has had no effect yet. */
        QUEUED,
        /** The dispatcher accepted it, and it is recorded in the log. */
        ACCEPTED,
        /** The dispatcher refused it, and it was dropped. */
        REFUSED
    }

    /**
     * Reads what {@link #toJson} wrote.
     *
     * @throws RoomyxException if it has another shape
     */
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
