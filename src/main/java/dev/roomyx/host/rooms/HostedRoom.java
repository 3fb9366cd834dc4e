package dev.roomyx.host.rooms;

import dev.roomyx.json.JsonObject;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import java.time.Clock;

/**
 * A room that a dispatcher has convened, as the database holds it.
 *
 * @param agentId the dispatcher, which is told the verdict
 * @param directory the dispatcher's working directory, in whose project the room is
 * @param flags the {@link HostedRoomOptions}, in their stored form
 * @param state {@code running}, {@code completed} or {@code failed}
 */
record HostedRoom(String id, long agentId, String directory, String flags, String state) {
    static final String RUNNING = "running";
    static final String COMPLETED = "completed";
    static final String FAILED = "failed";

    Path log() {
        return Path.of(directory, ".roomyx/rooms/logs", id + ".jsonl");
    }

    /** The members by which a tool's result and the host's status name the room. */
    JsonObject describe() {
        return new JsonObject().put("room_id", id).put("status", state).put("log", log().toString());
    }

    /** The services of the project that the room is in. */
    Workspace workspace(Clock clock) {
        return new Workspace(ProjectLayout.in(Path.of(directory)).registry(), null, clock, note -> {});
    }

    Room openWith(RoomService rooms, Clock clock) {
        Workspace workspace = workspace(clock);
        return rooms.open(workspace, workspace.logs().open(log()));
    }
}
