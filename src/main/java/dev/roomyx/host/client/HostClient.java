package dev.roomyx.host.client;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.client.McpClient;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.Sleeper;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** Calls the tools of the running host, with the operator's token. */
public final class HostClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(150);

    private final HostRoot root;

    /** Makes a client of the host on this root. It throws a {@link RoomyxException} if none runs. */
    public HostClient(HostRoot root) {
        this.root = root;
        address();
    }

    /** The address is read for each call, because a host that is restarted has a new port and token. */
    private JsonObject address() {
        JsonObject address =
                OsLock.isHeld(root.lock()) ? JsonFile.read(root.address(), "host's address", JsonObject::toJson) : null;
        if (address == null) {
            throw new RoomyxException(
                    "No host is running on " + root.directory() + ". Start one with `roomyx host serve`.");
        }
        return address;
    }

    /** Has the host stop, and waits until it has let go of its folder. */
    public void shutDown() {
        call("shutdown", new JsonObject());
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (OsLock.isHeld(root.lock())) {
            if (System.nanoTime() - deadline > 0) {
                throw new RoomyxException(
                        "The host was asked to stop, and still runs after " + TIMEOUT.toSeconds() + " s.");
            }
            Sleeper.millis(50);
        }
    }

    /** Calls one of the operator's tools. */
    public JsonObject call(String tool, JsonObject arguments) {
        return call("/operator", tool, arguments);
    }

    /** Calls a team tool in a dispatcher's name. */
    public JsonObject callTeamTool(String dispatcher, String tool, JsonObject arguments) {
        return call("/team/" + dispatcher(dispatcher).string("id"), tool, arguments);
    }

    /** The status of every dispatcher. */
    public List<JsonObject> dispatchers() {
        return call("status", new JsonObject()).items("dispatchers", JsonObject.class);
    }

    /** The status of one dispatcher. An unknown id is an error that lists the choices. */
    public JsonObject dispatcher(String id) {
        List<JsonObject> all = dispatchers();
        for (JsonObject dispatcher : all) {
            if (dispatcher.string("id").equals(id)) {
                return dispatcher;
            }
        }
        String known = all.stream().map(dispatcher -> dispatcher.string("id")).collect(joining(", "));
        throw new RoomyxException("Unknown dispatcher \"" + id + "\". The config has: " + known + ".");
    }

    private JsonObject call(String path, String tool, JsonObject arguments) {
        JsonObject address = address();
        try (McpClient client = new McpClient(URI.create(address.string("url") + path), address.string("token"))) {
            return JsonObject.from(client.call(tool, arguments, TIMEOUT));
        }
    }
}
