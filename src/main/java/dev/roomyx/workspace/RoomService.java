package dev.roomyx.workspace;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.registry.History;
import dev.roomyx.registry.Sighting;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Creates, opens and lists rooms, any number of them in one process. Commands, tools and the host all reach a room through
 * it, and then read and steer it through its {@link Room}. It needs no Spring context, and any number of threads may share
 * it.
 */
public final class RoomService implements AutoCloseable {
    /** How many idle rooms stay open, so that a later call reads only what is new in their logs. */
    private static final int IDLE_ROOMS_KEPT = 32;

    private final Workspace workspace;
    private final Map<Path, Room> leastRecentlyUsedFirst = new LinkedHashMap<>(16, 0.75f, true);
    private boolean closed;

    /** Makes a service whose rooms belong to {@code workspace}, unless a call names another. It reads no file. */
    public RoomService(Workspace workspace) {
        this.workspace = workspace;
    }

    public Workspace workspace() {
        return workspace;
    }

    /**
     * Writes a new room's log.
     *
     * @throws RoomyxException if the path exists, or the goal or a participant is invalid
     */
    public Room create(Path log, GoalEdit goal, List<Person> participants) {
        return create(workspace, log, goal, participants);
    }

    /** Like {@link #create(Path, GoalEdit, List)}, for a room of another project. */
    public Room create(Workspace project, Path log, GoalEdit goal, List<Person> participants) {
        return open(
                project,
                project.logs().create(log, OwnerWords.withoutKeys(goal).create(participants.size()), participants));
    }

    /** The room with this log. The file is not touched until the room is used. */
    public Room open(Path log) {
        return open(workspace, workspace.logs().open(log));
    }

    /** Like {@link #open(Path)}, for a room of any project. A room that is open already is returned again. */
    public synchronized Room open(Workspace project, RoomLog log) {
        Room room = leastRecentlyUsedFirst.get(log.path());
        if (room == null) {
            forgetIdleRooms();
            room = new Room(project, log);
            leastRecentlyUsedFirst.put(log.path(), room);
        }
        if (closed) {
            room.releaseWaiters();
        }
        return room;
    }

    private void forgetIdleRooms() {
        Iterator<Room> rooms = leastRecentlyUsedFirst.values().iterator();
        while (leastRecentlyUsedFirst.size() >= IDLE_ROOMS_KEPT && rooms.hasNext()) {
            if (!rooms.next().isInUse()) {
                rooms.remove();
            }
        }
    }

    /** The rooms whose servers answer now. This changes no file. */
    public List<Sighting> live() {
        return workspace.registry().survey().stream()
                .filter(Sighting::isConfirmed)
                .toList();
    }

    /** The registered rooms, those that answer first. Rooms whose servers are gone are moved to the history. */
    public List<Sighting> registered() {
        return workspace.registry().prune();
    }

    /** The rooms that have closed, newest first. */
    public History history() {
        return workspace.registry().history();
    }

    /** Ends the calls that wait on one room. Opening its log again gives a new {@link Room}. */
    public synchronized void release(Room room) {
        leastRecentlyUsedFirst.remove(room.log().path(), room);
        room.releaseWaiters();
    }

    /** Ends the calls that wait on any room, now and later. Everything else goes on working. */
    @Override
    public synchronized void close() {
        closed = true;
        leastRecentlyUsedFirst.values().forEach(Room::releaseWaiters);
    }
}
