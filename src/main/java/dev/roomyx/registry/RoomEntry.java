package dev.roomyx.registry;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.text.RandomIds;
import java.net.URI;
import java.nio.file.Path;

/**
 * One run of a room server, as the registry holds it. The server may have died since.
 *
 * @param id the room's id, which is new for each start unless roomyx has held a run in the room
 * @param port the port that it listens on
 * @param logPath the absolute path of the log that it serves
 * @param pid the id of its process
 * @param startedAt when it started, in ISO 8601
 */
public record RoomEntry(String id, long port, String logPath, long pid, String startedAt) implements ToJson {

    static RoomEntry fromJson(JsonObject json) {
        return new RoomEntry(
                json.nonEmptyString("id"),
                json.integer("port", 0),
                json.nonEmptyString("logPath"),
                json.integer("pid", -JsonObject.MAX_INTEGER),
                json.string("startedAt"));
    }

    /** Returns an id that no room is likely to have. */
    public static String newId() {
        return RandomIds.random("r-", 6);
    }

    /** Returns the server's MCP endpoint. It is always on loopback, because the registry holds no host. */
    public URI url() {
        return URI.create("http://127.0.0.1:" + port + "/mcp");
    }

    /** Returns the log's path as a {@link Path}. */
    public Path log() {
        return Path.of(logPath);
    }

    /** Returns whether a server of this Java program holds the log now, as opposed to the npm package's or none. */
    public boolean isServedByUs() {
        return OsLock.isHeld(SidecarFile.SERVE.of(log()));
    }

    /**
     * Returns false only if the server is surely gone. The lock is asked first, because a sandbox cannot see the
     * processes outside it.
     */
    public boolean mayBeRunning() {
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
