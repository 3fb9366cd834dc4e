package dev.roomyx.host.chat;

import dev.roomyx.channel.ChatCommand;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.ChatMessage;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.rooms.HostedRoomRepository;
import dev.roomyx.host.rooms.HostedRoomService;
import dev.roomyx.host.supervision.AgentSupervisor;
import org.springframework.stereotype.Service;

/**
 * Carries out {@code /ask}, by which a person in a chat convenes a room. Its seats run on the dispatcher's agent, count
 * toward its daily budget, and get no quote or file of the message.
 */
@Service
public final class AskCommand {
    private static final int MAX_ROOMS_OF_CHAT = 3;

    private final HostedRoomService rooms;
    private final HostedRoomRepository repository;
    private final AgentSupervisor supervisor;
    private final ChatNotifier notifier;

    AskCommand(
            HostedRoomService rooms,
            HostedRoomRepository repository,
            AgentSupervisor supervisor,
            ChatNotifier notifier) {
        this.rooms = rooms;
        this.repository = repository;
        this.supervisor = supervisor;
        this.notifier = notifier;
    }

    /** Starts the room, or tells the chat why not. */
    void run(HostedAgent dispatcher, String command, ChatMessage message, boolean local) {
        String question = command.substring(ChatCommand.ASK.text().length()).strip();
        try {
            check(dispatcher, question, message);
            rooms.ask(dispatcher, question, message);
        } catch (RoomyxException e) {
            notifier.answer(dispatcher.name(), message, e.getMessage());
            return;
        }
        String note = "A room is on it, and will post its answer here.";
        if (local) {
            // `host send --wait` takes the first reply to its message for the answer.
            notifier.tell(dispatcher.name(), message.chat(), note);
        } else {
            notifier.answer(dispatcher.name(), message, note);
        }
    }

    private void check(HostedAgent dispatcher, String question, ChatMessage message) {
        if (question.isEmpty()) {
            throw new RoomyxException("Write your question after the command, in the same message.");
        }
        if (!supervisor.isRunning(dispatcher.name())) {
            throw new RoomyxException(dispatcher.name() + " is stopped. Ask again once the operator has started it.");
        }
        if (repository.askingIn(dispatcher.name(), message.chat()).size() >= MAX_ROOMS_OF_CHAT) {
            throw new RoomyxException(
                    "This chat has " + MAX_ROOMS_OF_CHAT + " questions open. Ask again once one is answered.");
        }
    }

    /** Whether a room is working on this message's question. */
    boolean isWorkedOn(String dispatcher, ChatMessage message) {
        return supervisor.isRunning(dispatcher)
                && repository.askingIn(dispatcher, message.chat()).stream()
                        .anyMatch(asking -> asking.id() == message.id());
    }

    /** Whether a room was ever started for this message. */
    boolean hasRoom(ChatMessage message) {
        return repository.isAskedBy(message);
    }
}
