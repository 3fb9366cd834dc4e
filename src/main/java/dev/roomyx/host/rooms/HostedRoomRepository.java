package dev.roomyx.host.rooms;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.HostDatabase;
import java.util.List;
import java.util.Optional;

/** Stores the rooms that dispatchers have convened, so that the next host continues those that had not ended. */
public final class HostedRoomRepository {
    private final HostDatabase database;
    private final AgentInbox inbox;

    HostedRoomRepository(HostDatabase database, AgentInbox inbox) {
        this.database = database;
        this.inbox = inbox;
    }

    void add(HostedRoom room) {
        database.update(
                "insert into rooms (id, agent_id, directory, flags) values (?, ?, ?, ?)",
                room.id(),
                room.agentId(),
                room.directory(),
                room.flags());
    }

    List<HostedRoom> running() {
        return database.list(HostedRoom.class, "select * from rooms where state = ?", HostedRoom.RUNNING);
    }

    Optional<HostedRoom> find(HostedAgent owner, String id) {
        return database.first(HostedRoom.class, "select * from rooms where id = ? and agent_id = ?", id, owner.id());
    }

    /** Ends a room and tells its dispatcher in one transaction, so that a crash neither loses nor repeats the verdict. */
    void finish(HostedRoom room, String state, String text) {
        database.atomically(() -> {
            database.update("update rooms set state = ? where id = ?", state, room.id());
            inbox.acceptCompletion(room.agentId(), "room", room.id(), state, text);
        });
    }
}
