package dev.roomyx.client.model;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomReader;
import dev.roomyx.query.RoomSource;
import dev.roomyx.registry.Sighting;
import dev.roomyx.remote.RoomClient;
import dev.roomyx.workspace.Workspace;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The way to one room: its file, which is read as it is, or its server, which may go away and come back. */
public final class RoomConnection implements AutoCloseable {
    /** Where the room was first served, and whose registry tells where it is served now. */
    private record Server(URI url, Workspace workspace) {}

    private final @Nullable Server server;
    private volatile RoomSource source;

    private RoomConnection(RoomSource source, @Nullable Server server) {
        this.source = source;
        this.server = server;
    }

    /** A closed room. A file that is no log is refused here, before the screen opens. */
    public static RoomConnection toFile(RoomLog log, Clock clock) {
        RoomReader reader = new RoomReader(log, new OwnerQueue(log, clock));
        reader.status();
        return new RoomConnection(reader, null);
    }

    public static RoomConnection toServer(URI url, @Nullable String token, Workspace workspace) {
        return new RoomConnection(new RoomClient(url, token), new Server(url, workspace));
    }

    public boolean isLive() {
        return server != null;
    }

    RoomSource source() {
        return source;
    }

    Posted post(Order order) {
        return ((OwnerInbox) source).post(order);
    }

    /** Looks in the registry for a server of this log, as after a restart on a new port. Returns whether one answers. */
    public boolean reconnect(@Nullable String logPath) {
        if (server == null
                || logPath == null
                || !HttpOptions.isLoopback(server.url().getHost())) {
            return false;
        }
        try {
            Sighting found = server.workspace().registry().serverOf(Path.of(logPath));
            if (found == null || !found.isConfirmed()) {
                return false;
            }
            source.close();
            source = new RoomClient(
                    found.entry().url(), server.workspace().token().find());
            return true;
        } catch (RoomyxException unreadableRegistry) {
            return false;
        }
    }

    @Override
    public void close() {
        source.close();
    }
}
