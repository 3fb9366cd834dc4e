package dev.roomyx.host.inbox;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.store.HostDatabase;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Keeps track of which people's messages still owe a reply. An agent need not say which message it answers, so this class
 * also works that out.
 */
@Service
public final class ReplyTracker {
    private final HostDatabase database;
    private final ChatRepository chats;

    ReplyTracker(HostDatabase database, ChatRepository chats) {
        this.database = database;
        this.chats = chats;
    }

    /**
     * Returns the message that a reply to this chat answers, if any. That is the one which the agent names. Otherwise it
     * is the one that the agent is working on, or else the oldest one that it has finished without a reply.
     */
    public Optional<ChatMessage> answeredBy(HostedAgent agent, String chat, @Nullable String namedMessageId) {
        List<ChatMessage> owing = owing(agent).stream()
                .filter(message -> message.chat().equals(chat))
                .toList();
        return Optional.ofNullable(namedMessageId)
                .flatMap(messageId -> chats.findByMessageId(agent.dispatcher(), chat, messageId))
                .or(() -> workedOn(agent, chat, owing))
                .or(() -> owing.stream()
                        .filter(message -> message.state().equals("DONE"))
                        .findFirst());
    }

    /** An agent takes its inputs in order. A reply that it makes while on a report or a task answers no message behind that. */
    private Optional<ChatMessage> workedOn(HostedAgent agent, String chat, List<ChatMessage> owing) {
        List<StoredInboxMessage> submitted = database.list(
                StoredInboxMessage.class,
                "select * from inbox where state = 'PENDING' and agent_id = ? and deliveries > 0 order by id",
                agent.id());
        for (StoredInboxMessage input : submitted) {
            if (!List.of("channel", "system").contains(input.source())) {
                break;
            }
            Optional<ChatMessage> message = chats.find(input.id())
                    .filter(found -> found.chat().equals(chat))
                    .or(() -> owing.stream()
                            .filter(owed -> Objects.equals(owed.reminderId(), input.id()))
                            .findFirst());
            if (message.isPresent()) {
                return message;
            }
        }
        return Optional.empty();
    }

    /**
     * Notes that a message has its answer. So have the others of which the same reminder spoke.
     *
     * @param named whether the agent has named this message. If not, the reply may be for any that it has been given so far.
     */
    public void markAnswered(ChatMessage message, boolean named) {
        database.atomically(() -> {
            database.update(
                    "update inbox set owes_reply = 0, answered_with = ? where owes_reply and (id = ? or reminder_id = ?)",
                    message.id(),
                    message.id(),
                    message.reminderId());
            long through = named ? message.id() : lastSubmitted(message);
            database.update(
                    "update inbox set answered_through = max(coalesce(answered_through, 0), ?) where id = ?",
                    through,
                    message.id());
        });
    }

    private long lastSubmitted(ChatMessage message) {
        return database.first(
                        Long.class,
                        "select id from inbox where state = 'PENDING' and agent_id = ? and deliveries > 0 order by id desc limit 1",
                        message.agentId())
                .orElse(message.id());
    }

    /**
     * Lets one reply count for the other messages of its turn that came from the same sender, in the same thread. A reply that names a message answers none that came after that. A runtime tells of a
     * turn's inputs one by one, so a message that is still pending may belong to the turn too.
     */
    public void shareRepliesWithin(HostedAgent agent, List<StoredInboxMessage> inputsOfTurn) {
        List<ChatMessage> ofTurn = inputsOfTurn.stream()
                .flatMap(input -> chats.find(input.id()).stream())
                .toList();
        List<ChatMessage> answered = Stream.concat(ofTurn.stream(), chats.pendingFor(agent.id()).stream())
                .filter(message -> message.answeredThrough() != null)
                .toList();
        for (ChatMessage message : ofTurn) {
            answered.stream()
                    .filter(other -> message.owesReply() && other.exchange().equals(message.exchange()))
                    .filter(other -> message.id() <= Objects.requireNonNull(other.answeredThrough()))
                    .findFirst()
                    .ifPresent(other -> database.update(
                            "update inbox set owes_reply = 0, answered_with = ? where id = ?",
                            other.answeredWith(),
                            message.id()));
        }
    }

    /** The agent's messages that still owe a reply, oldest first. */
    public List<ChatMessage> owing(HostedAgent agent) {
        return database.list(
                ChatMessage.class, "select * from inbox where owes_reply and agent_id = ? order by id", agent.id());
    }

    /** The agents that are through with a message which still owes a reply. */
    public List<Long> agentsOwingReplies() {
        return database.list(
                Long.class,
                "select distinct agent_id from inbox indexed by inbox_owing_reply where owes_reply and state in ('DONE', 'CANCELLED')");
    }

    public void markReminded(ChatMessage message, long reminderId) {
        database.update("update inbox set reminder_id = ? where id = ?", reminderId, message.id());
    }

    /** Notes that a message will get no reply but the host's notice, which answers {@code noticeAnswers}. */
    public void giveUp(ChatMessage message, ChatMessage noticeAnswers) {
        database.update(
                "update inbox set owes_reply = 0, answered_with = ? where id = ?", noticeAnswers.id(), message.id());
    }

    /** Whether the reminder of this message is still to be finished, or the agent waits for work that it has started since. */
    public boolean mayStillBeAnswered(ChatMessage message) {
        return database.first(Boolean.class, """
                        select exists (
                            select 1 from inbox join agents on agents.id = inbox.agent_id
                            where inbox.state = 'PENDING' and inbox.id > message.id and (
                              inbox.id = message.reminder_id
                              or (inbox.answered and owner_id = message.agent_id)
                              or (inbox.source = 'task-notification' and inbox.agent_id = message.agent_id)))
                          or exists (select 1 from workflow_runs
                            where state = 'running' and agent_id = message.agent_id and started_at >= message.accepted_at)
                          or exists (select 1 from rooms
                            where state = 'running' and agent_id = message.agent_id and started_at >= message.accepted_at)
                        from inbox as message where id = ?""", message.id()).orElseThrow();
    }
}
