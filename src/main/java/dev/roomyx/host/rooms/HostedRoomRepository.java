package dev.roomyx.host.rooms;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.ChatMessage;
import dev.roomyx.host.inbox.ChatRepository;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Repository;

/** Stores the rooms that dispatchers have convened, so that the next host continues those that had not ended. */
@Repository
public final class HostedRoomRepository {
    private final HostDatabase database;
    private final AgentInbox inbox;
    private final AgentRepository agents;
    private final ChatRepository chats;
    private final ChatNotifier notifier;
    private final Clock clock;

    HostedRoomRepository(
            HostDatabase database,
            AgentInbox inbox,
            AgentRepository agents,
            ChatRepository chats,
            ChatNotifier notifier,
            Clock clock) {
        this.database = database;
        this.inbox = inbox;
        this.agents = agents;
        this.chats = chats;
        this.notifier = notifier;
        this.clock = clock;
    }

    void add(HostedRoom room) {
        database.update(
                "insert into rooms (id, agent_id, directory, flags, started_at, asked_by) values (?, ?, ?, ?, ?, ?)",
                room.id(),
                room.agentId(),
                room.directory(),
                room.flags(),
                Timestamps.now(clock),
                room.askedBy());
    }

    List<HostedRoom> running() {
        return database.list(HostedRoom.class, "select * from rooms where state = ?", HostedRoom.RUNNING);
    }

    /** A row for each of a dispatcher's rooms that runs, for the host's status. */
    public List<JsonObject> describeRunning(HostedAgent owner) {
        return running().stream()
                .filter(room -> room.agentId() == owner.id())
                .map(HostedRoom::describe)
                .toList();
    }

    /** A row for each room that has not ended, and then for the latest {@code ended} of the others. The newest come first. */
    public List<JsonObject> describeLatest(int ended) {
        return database.list(HostedRoom.class, """
                        select * from rooms
                        where state not in ('completed', 'failed')
                          or rowid in (select rowid from rooms where state in ('completed', 'failed') order by rowid desc limit ?)
                        order by state in ('completed', 'failed'), rowid desc""", ended).stream()
                .map(HostedRoom::describe)
                .toList();
    }

    /** The messages of a chat whose rooms have not ended. */
    public List<ChatMessage> askingIn(String dispatcher, String chat) {
        return database.list(ChatMessage.class, """
                select inbox.* from rooms join inbox on inbox.id = asked_by join agents on agents.id = rooms.agent_id
                where rooms.state = 'running' and dispatcher = ? and attributes ->> 'chat_id' = ?""", dispatcher, chat);
    }

    /** Returns whether a chat's message has convened a room. */
    public boolean isAskedBy(ChatMessage message) {
        return database.first(HostedRoom.class, "select * from rooms where asked_by = ?", message.id())
                .isPresent();
    }

    Optional<HostedRoom> find(String id) {
        return database.first(HostedRoom.class, "select * from rooms where id = ?", id);
    }

    Optional<HostedRoom> find(HostedAgent owner, String id) {
        return database.first(HostedRoom.class, "select * from rooms where id = ? and agent_id = ?", id, owner.id());
    }

    /** Ends a room and tells its dispatcher, or the chat that asked, in one transaction, so that a crash neither loses nor repeats the verdict. */
    void finish(HostedRoom room, String state, String text) {
        database.atomically(() -> {
            database.update("update rooms set state = ? where id = ?", state, room.id());
            Long askedBy = room.askedBy();
            if (askedBy == null) {
                inbox.acceptCompletion(room.agentId(), "room", room.id(), state, text);
            } else {
                chats.find(askedBy).ifPresent(question -> answer(room, question, state, text));
            }
        });
    }

    private void answer(HostedRoom room, ChatMessage question, String state, String text) {
        String dispatcher = agents.get(room.agentId()).dispatcher();
        if (state.equals(HostedRoom.FAILED)) {
            notifier.answer(dispatcher, question, "The room gave no answer. " + text);
        } else {
            notifier.relay(dispatcher, question, text);
        }
    }
}
