package dev.roomyx.web.room;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.client.HostClient;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.run.LargeRunException;
import dev.roomyx.run.RunContinuation;
import dev.roomyx.run.RunService;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.workspace.Room;
import java.nio.file.Files;
import org.springframework.stereotype.Component;

/**
 * Gives a room a further run. A room that the host has convened goes on in the host, which has its agents and counts its usage.
 * Any other gets a process of its own.
 */
@Component
final class RoomContinuer {
    private final RunService runs;
    private final DetachedLauncher launcher;
    private final HostRoot host;

    RoomContinuer(RunService runs, DetachedLauncher launcher, HostRoot host) {
        this.runs = runs;
        this.launcher = launcher;
        this.host = host;
    }

    /**
     * Returns once the run has taken the room.
     *
     * @throws RoomyxException if the run is refused, or the room is the host's and no host runs
     */
    void start(Room room, RunContinuation continuation) {
        if (!handToHost(room, continuation)) {
            continuation.start(runs, room, launcher);
        }
    }

    private boolean handToHost(Room room, RunContinuation continuation) {
        String id = RoomCatalog.hostedIdOf(room.log().path());
        if (id == null || !Files.isDirectory(host.directory())) {
            return false;
        }
        if (!OsLock.isHeld(host.lock())) {
            throw new RoomyxException("This room is the host's, and goes on only there, within its dispatcher's daily"
                    + " budget. No host is running. Start one with `roomyx host serve`.");
        }
        JsonObject result = new HostClient(host)
                .call("continue_room", new JsonObject().put("id", id).put("continuation", continuation));
        String warning = result.optionalString("needs_consent");
        if (warning != null) {
            throw new LargeRunException(warning, "");
        }
        return result.isTrue("hosted");
    }
}
