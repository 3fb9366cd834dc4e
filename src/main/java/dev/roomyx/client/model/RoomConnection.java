package dev.roomyx.client.model;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.client.RoomClient;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomReader;
import dev.roomyx.query.RoomSource;
import dev.roomyx.registry.Sighting;
import dev.roomyx.run.RoomResult;
import dev.roomyx.workspace.Workspace;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * The terminal UI's access to one room: either its log file, which is read-only, or its server, which may go away and
 * come back on another port.
 */
public final class RoomConnection implements AutoCloseable {
    /** The URL at which the room was first served, and the workspace whose registry knows its current one. */
    private record Server(URI url, Workspace workspace) {}

    private final @Nullable Server server;
    private final @Nullable RoomLog file;
    private volatile RoomSource source;

    private RoomConnection(RoomSource source, @Nullable Server server, @Nullable RoomLog file) {
        this.file = file;
        this.source = source;
        this.server = server;
    }

    /**
     * Opens a log for reading, with no server.
     *
     * @throws RoomyxException if the file is not a readable log, so that this is reported before the screen opens
     */
    public static RoomConnection toFile(RoomLog log, Clock clock) {
        RoomReader reader = new RoomReader(log, new OwnerQueue(log, clock));
        reader.status();
        return new RoomConnection(reader, null, log);
    }

    /**
     * Creates a connection to a room's server. Nothing is sent until the room is first read.
     *
     * @param token the bearer token, or {@code null} to send none
     */
    public static RoomConnection toServer(URI url, @Nullable String token, Workspace workspace) {
        return new RoomConnection(new RoomClient(url, token), new Server(url, workspace), null);
    }

    /** Whether this connection is to a server, even one that is not answering now. */
    public boolean isLive() {
        return server != null;
    }

    RoomSource source() {
        return source;
    }

    /** Reads the room's answer as Markdown. This blocks. */
    public String answer(@Nullable String logPath) {
        if (file != null) {
            return RoomResult.of(file).markdown();
        }
        try {
            return ((RoomClient) source).answer();
        } catch (RoomyxException serverIsGone) {
            RoomLog log = logOnThisMachine(logPath);
            if (log == null) {
                throw serverIsGone;
            }
            return RoomResult.of(log).markdown();
        }
    }

    /** The log's last message, read without the server, or {@code null} if the log is not on this machine. */
    public @Nullable Message lastMessageOnDisk(@Nullable String logPath) {
        RoomLog log = logOnThisMachine(logPath);
        if (log == null) {
            return null;
        }
        try (LogSnapshot snapshot = log.snapshot()) {
            return snapshot.find(snapshot.lastSeq());
        }
    }

    private @Nullable RoomLog logOnThisMachine(@Nullable String logPath) {
        if (server == null
                || logPath == null
                || !HttpOptions.isLoopback(server.url().getHost())
                || !Files.isRegularFile(Path.of(logPath))) {
            return null;
        }
        return server.workspace().logs().open(Path.of(logPath));
    }

    Posted post(Order order) {
        return ((OwnerInbox) source).post(order);
    }

    /**
     * Looks in the registry for a server of this log and switches to it, as is needed after a restart on a new port.
     * This applies only to servers on this machine.
     *
     * @return whether a server was found and answers
     */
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
