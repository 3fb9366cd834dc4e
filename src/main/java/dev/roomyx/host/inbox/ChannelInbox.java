package dev.roomyx.host.inbox;

import static java.util.Objects.requireNonNull;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.DispatcherStateRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.store.HostDatabase;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Repository;

/** Takes what channels deliver into the inbox of the right agent. It drops repeats, and notes that a chat has written. */
@Repository
public final class ChannelInbox {
    private final HostDatabase database;
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final ChatRepository chats;
    private final DispatcherStateRepository dispatchers;

    ChannelInbox(
            HostDatabase database,
            AgentRepository agents,
            AgentInbox inbox,
            ChatRepository chats,
            DispatcherStateRepository dispatchers) {
        this.database = database;
        this.agents = agents;
        this.inbox = inbox;
        this.chats = chats;
        this.dispatchers = dispatchers;
    }

    /** The team's leader if that is open, and otherwise the dispatcher. */
    public HostedAgent recipient(HostedAgent dispatcher, @Nullable String team) {
        if (team == null) {
            return dispatcher;
        }
        return agents.findOpenTeam(dispatcher.name(), team).orElse(dispatcher);
    }

    /**
     * Stores a message for its {@link #recipient}. Returns false, and drops it, if any agent under the dispatcher has had
     * its key before.
     */
    public boolean accept(HostedAgent dispatcher, @Nullable String team, InboxMessage message) {
        return database.inTransaction(() -> {
            if (store(dispatcher, team, message) == null) {
                return false;
            }
            if (message.isFromPerson()) {
                dispatchers.resetHandovers(dispatcher.name());
            }
            return true;
        });
    }

    /** Like {@link #accept}, for a message that the host answers itself. No agent gets it. It returns empty for a repeat. */
    public Optional<ChatMessage> acceptCommand(HostedAgent dispatcher, @Nullable String team, InboxMessage message) {
        return database.inTransaction(() -> {
            Long id = store(dispatcher, team, message);
            if (id == null) {
                return Optional.empty();
            }
            database.update("update inbox set state = 'DONE', body = '', owes_reply = 0 where id = ?", id);
            return chats.find(id);
        });
    }

    private @Nullable Long store(HostedAgent dispatcher, @Nullable String team, InboxMessage message) {
        if (chats.findByKey(dispatcher.name(), requireNonNull(message.key())).isPresent()) {
            return null;
        }
        HostedAgent recipient = recipient(dispatcher, team);
        long id = inbox.accept(recipient.id(), message);
        if (message.attributes().has("chat_id")) {
            chats.record(recipient.id(), message.attributes().text("chat_id"), id);
        }
        return id;
    }
}
