package dev.roomyx.host.chat;

import dev.roomyx.channel.ChatCommand;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.local.LocalChannelProvider;
import dev.roomyx.host.agent.DispatcherStateRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.DispatcherConfig.ChannelConfig;
import dev.roomyx.host.inbox.ChannelInbox;
import dev.roomyx.host.inbox.ChatMessage;
import dev.roomyx.host.inbox.ChatRepository;
import dev.roomyx.host.inbox.InboxMessage;
import dev.roomyx.host.inbox.ReplyTracker;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.notice.NoticeTopic;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;

/** Takes what channels pass to the host: messages, commands, and word that a message has been answered. */
@Service
public final class ChannelIntake {
    private final ChannelInbox inbox;
    private final ChatRepository chats;
    private final ReplyTracker replies;
    private final ChatCommands commands;
    private final ChannelTeams teams;

    private final DispatcherStateRepository dispatchers;
    private final ChatNotifier notifier;
    private final AskCommand ask;

    ChannelIntake(
            ChannelInbox inbox,
            ChatRepository chats,
            ReplyTracker replies,
            ChatCommands commands,
            ChannelTeams teams,
            DispatcherStateRepository dispatchers,
            ChatNotifier notifier,
            AskCommand ask) {
        this.inbox = inbox;
        this.chats = chats;
        this.replies = replies;
        this.commands = commands;
        this.teams = teams;
        this.dispatchers = dispatchers;
        this.notifier = notifier;
        this.ask = ask;
    }

    /** The key under which the host knows something that a channel has named. */
    static String keyOf(ChannelConfig channel, String id) {
        return channel.id() + ":" + id;
    }

    /** Stores a message or carries out a command. Returns false if the channel has delivered it before. */
    boolean deliver(HostedAgent dispatcher, ChannelConfig channel, Inbound message) {
        InboxMessage input = InboxMessage.channel(keyOf(channel, message.id()), message.attributes(), message.text());
        boolean local = channel.provider() instanceof LocalChannelProvider;
        String command = message.text().strip();
        if (input.isFromPerson() && ChatCommands.isCommand(command, local)) {
            Optional<ChatMessage> stored = inbox.acceptCommand(dispatcher, message.team(), input);
            if (ChatCommand.find(command) == ChatCommand.ASK) {
                // A crash can come between storing the command and starting its room. The channel then delivers it
                // again.
                stored.or(() -> find(dispatcher.name(), channel, message.id()).filter(Predicate.not(ask::hasRoom)))
                        .ifPresent(accepted -> ask.run(dispatcher, command, accepted, local));
            } else {
                stored.ifPresent(accepted -> commands.run(command, accepted, local));
            }
            return stored.isPresent();
        }
        boolean isNew = inbox.accept(dispatcher, message.team(), input);
        if (isNew && message.attributes().containsKey("team_error")) {
            find(dispatcher.name(), channel, message.id()).ifPresent(stored -> tellIfFull(dispatcher.name(), stored));
        }
        // `host send` says this itself.
        if (isNew && input.isFromPerson() && !local && dispatchers.isStopped(dispatcher.name())) {
            notifier.tellOnce(
                    inbox.recipient(dispatcher, message.team()),
                    NoticeTopic.STOPPED,
                    dispatcher.name() + " is stopped. Your message waits until the operator starts it.");
        }
        return isNew;
    }

    /** Tells a topic, once, that the limit has left it without a team. Any other cause may name the operator's files, and is not told. */
    private void tellIfFull(String dispatcher, ChatMessage message) {
        String reason = teams.whyFull(dispatcher);
        if (reason != null && !chats.followsTeamError(message)) {
            notifier.answer(
                    dispatcher, message, "This topic gets no team, so " + dispatcher + " answers here. " + reason);
        }
    }

    /** The message that a channel has delivered under this id. */
    Optional<ChatMessage> find(String dispatcher, ChannelConfig channel, String messageId) {
        return chats.findByKey(dispatcher, keyOf(channel, messageId));
    }

    /** Whether a message waits for its answer, and nothing holds that up. */
    boolean isWorkedOn(String dispatcher, ChatMessage message) {
        return commands.isWorkedOn(message) || ask.isWorkedOn(dispatcher, message);
    }

    void markAnswered(String dispatcher, ChannelConfig channel, String messageId) {
        find(dispatcher, channel, messageId).ifPresent(message -> replies.markAnswered(message, true));
    }
}
