package dev.roomyx.registry;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.storage.OsLock;
import java.net.URI;
import java.nio.file.Path;

/** One run of a room server, as the registry holds it. */
public record RoomEntry(String id, long port, String logPath, long pid, String startedAt) implements ToJson {

    static RoomEntry fromJson(JsonObject json) {
        return new RoomEntry(
                json.nonEmptyString("id"),
                json.integer("port", 0),
                json.nonEmptyString("logPath"),
                json.integer("pid", -JsonObject.MAX_INTEGER),
                json.string("startedAt"));
    }

    /** No host is registered: peers always dial loopback. */
    public URI url() {
        return URI.create("http://127.0.0.1:" + port + "/mcp");
    }

    public Path log() {
        return Path.of(logPath);
    }

    /** Whether one of our servers holds this log, as opposed to the npm package's or none. */
    public boolean isServedByUs() {
        return OsLock.isHeld(SidecarFile.SERVE.of(log()));
    }

    /** The lock comes first, because a sandbox cannot see the processes outside it. */
    boolean mayBeRunning() {
        return isServedByUs() || pid <= 0 || ProcessHandle.of(pid).isPresent();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("port", port)
                .put("logPath", logPath)
                .put("pid", pid)
                .put("startedAt", startedAt);
    }
}
