package dev.roomyx.registry;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.query.RoomStatus;
import org.jspecify.annotations.Nullable;

/**
 * A registered room that is not known to be gone.
 *
 * @param status its answer to a probe, if it gave one
 */
public record Sighting(RoomEntry entry, @Nullable RoomStatus status) implements ToJson {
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
