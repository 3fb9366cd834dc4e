package dev.roomyx.client.model;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomReader;
import dev.roomyx.query.RoomSource;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.Workspace;
import java.net.URI;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The terminal UI's way to one room: a log that is only read, a room that roomyx has run on this machine, or a server. It
 * changes its way when a server moves to another port, or turns out to serve a room of the second kind.
 */
public final class RoomConnection implements AutoCloseable {
    private volatile RoomAccess access;

    private RoomConnection(RoomAccess access) {
        this.access = access;
    }

    /**
     * Opens a log for reading, with no server.
     *
     * @throws RoomyxException if the file is not a readable log, so that this is reported before the screen opens
     */
    public static RoomConnection toFile(RoomLog log, Clock clock) {
        log.snapshot().close();
        return new RoomConnection(new FileAccess(log, new RoomReader(log, new OwnerQueue(log, clock))));
    }

    /**
     * Opens a room that roomyx has run or is running, with no server.
     *
     * @throws RoomyxException if its file is not a readable log
     */
    public static RoomConnection toRoom(Room room, LocalRooms localRooms) {
        room.log().snapshot().close();
        return new RoomConnection(localRooms.open(room));
    }

    /**
     * Creates a connection to a room's server. Nothing is sent until the room is first read.
     *
     * @param token the bearer token, or {@code null} to send none
     * @param workspace its registry is asked for the server's new port after a restart
     */
    public static RoomConnection toServer(URI url, @Nullable String token, Workspace workspace, LocalRooms localRooms) {
        return new RoomConnection(new ServerAccess(url, token, workspace, localRooms));
    }

    /** Whether the room is followed and can be steered, even if its server is not answering now. */
    public boolean isLive() {
        return !(access instanceof FileAccess);
    }

    RoomSource source() {
        return access.source();
    }

    /** Reads the room's status, and switches to a better way to the room if that shows one. */
    RoomStatus status() {
        RoomStatus status = source().status();
        access.learnFrom(status).ifPresent(this::switchTo);
        return status;
    }

    /** Reads the room's answer as Markdown. This blocks. */
    public String answer() {
        return access.answer();
    }

    Optional<EndedRun> endedRun() {
        return access.endedRun();
    }

    Posted post(Order order) {
        return access.post(order);
    }

    /**
     * Switches to the room's present server, as is needed after a restart on a new port. This applies only to servers on this
     * machine.
     *
     * @return whether a server was found and answers
     */
    public boolean reconnect() {
        Optional<RoomAccess> found = access.findAgain();
        found.ifPresent(this::switchTo);
        return found.isPresent();
    }

    private void switchTo(RoomAccess next) {
        RoomAccess old = access;
        access = next;
        old.close();
    }

    @Override
    public void close() {
        access.close();
    }
}
