package dev.roomyx.registry;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.query.RoomStatus;
import org.jspecify.annotations.Nullable;

/**
 * The result of probing a registered room that is not known to be gone.
 *
 * @param entry the room's entry in the registry
 * @param status its server's answer, or {@code null} if it gave none
 */
public record Sighting(RoomEntry entry, @Nullable RoomStatus status) implements ToJson {
    /** Returns whether the server answered. One that did not may only be busy. */
    public boolean isConfirmed() {
        return status != null;
    }

    /** Whether the port now belongs to a server of another log. */
    boolean servesAnotherLog() {
        return status != null && status.logPath() != null && !status.logPath().equals(entry.logPath());
    }

    @Override
    public JsonObject toJson() {
        return entry.toJson().put("live", isConfirmed());
    }
}
