package dev.roomyx.room;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A room that this process serves, or is about to. While it is open, no other process can serve the same log. */
public final class ServedRoom implements AutoCloseable {
    private static final Duration LOCK_PATIENCE = Duration.ofMillis(500);

    private final RoomService rooms;
    private final Room room;
    private final OsLock onlyServer;
    private @Nullable RoomEntry entry;
    private boolean withdrawn;

    private ServedRoom(RoomService rooms, Room room, OsLock onlyServer) {
        this.rooms = rooms;
        this.room = room;
        this.onlyServer = onlyServer;
    }

    /**
     * Reserves a room of {@code rooms} for this process.
     *
     * @throws RoomyxException if its file is no log, or another server has it
     */
    public static ServedRoom reserve(RoomService rooms, Room room) {
        // A file that is no log is refused before a lock is made beside it.
        room.log().snapshot().close();
        Path log = room.log().path();
        Sighting other = room.workspace().registry().serverOf(log);
        OsLock lock = other != null && other.isConfirmed()
                ? null
                : OsLock.tryAcquire(SidecarFile.SERVE.of(log), LOCK_PATIENCE);
        if (lock == null) {
            throw new RoomyxException(log + " is already served " + describe(other));
        }
        room.markAsServedHere();
        return new ServedRoom(rooms, room, lock);
    }

    private static String describe(@Nullable Sighting other) {
        if (other == null) {
            return "by another process, which is still starting or uses another registry.";
        }
        RoomEntry entry = other.entry();
        return "as room " + entry.id() + " at " + entry.url() + " (pid " + entry.pid()
                + "). Attach to it, or stop it first.";
    }

    public Room room() {
        return room;
    }

    /** The room's tools, for a server that does not get them as beans. */
    public List<Object> tools(LongPollLimiter waitingCalls) {
        return List.of(new RoomTools(room, waitingCalls), new OwnerTools(new OwnerSteering(room)));
    }

    /** Lists the room in its project's registry, where other commands find it, unless it has been withdrawn. */
    public synchronized void register(int port) {
        if (!withdrawn) {
            entry = room.workspace().registry().register(room.log().path(), port);
        }
    }

    /** The room's id in the registry, once it is registered. */
    public synchronized String id() {
        return entry != null ? entry.id() : room.id();
    }

    /** Detaches the dispatcher, moves the room from the registry to the history, and ends the calls that wait. */
    public synchronized void withdraw() {
        if (withdrawn) {
            return;
        }
        withdrawn = true;
        room.detach();
        try {
            if (entry != null) {
                room.workspace().registry().close(entry);
            }
        } finally {
            rooms.release(room);
        }
    }

    /** Lets another process serve the log. Call {@link #withdraw} first, and stop listening. */
    @Override
    public void close() {
        onlyServer.close();
    }
}
