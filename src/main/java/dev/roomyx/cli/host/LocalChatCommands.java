package dev.roomyx.cli.host;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands with which the operator talks to a dispatcher, on its local channel. */
public final class LocalChatCommands {
    private static final String CHAT = "A name for the local chat, which keeps its replies apart. Default: main.";
    private static final long POLL_MILLIS = 300;

    /** A message can turn out to share another's answer with no new reply, which is noticed only between polls. */
    private static final long LONGEST_POLL_MILLIS = 1_000;

    private final CommandEnvironment environment;

    LocalChatCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "send"},
            description = "Send a dispatcher a message.",
            help = "With --wait, replies to other messages and requests for approval go to stderr.")
    @CommandHelp(examples = {"roomyx host send desk \"Are you there?\" --wait 60"})
    void send(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Argument(index = 1, description = "The message.") String text,
            @Option(description = CHAT) @Nullable String chat,
            @Option(description = "Print the first reply to it, or fail after this many seconds.") @Nullable
                    Double wait,
            @Option(description = "The message's id. Sending the same id again does nothing.") @Nullable String id,
            HostFlag flag) {
        LocalChat conversation = new LocalChat(flag.client(environment), dispatcher, requireNonNullElse(chat, "main"));
        if (wait != null) {
            noteEarlierReplies(conversation);
        }
        String messageId = id != null ? id : LocalChat.newMessageId();
        JsonObject receipt = conversation.send(messageId, text);
        conversation.noteIfStopped(receipt, environment::note);
        if (wait == null) {
            environment.print((receipt.isTrue("new") ? "Accepted " : "Already accepted ") + messageId + ".");
        } else {
            printFirstReply(conversation, messageId, wait);
        }
    }

    /** Shows the replies that were unread before the message is sent. */
    private void noteEarlierReplies(LocalChat chat) {
        LocalChat.ReadResult read;
        do {
            read = chat.read(0, reply -> environment.note("Earlier reply: " + reply));
        } while (read.hadReplies());
    }

    private void printFirstReply(LocalChat chat, String messageId, double waitSeconds) {
        long start = System.nanoTime();
        double secondsLeft = waitSeconds;
        while (secondsLeft > 0) {
            long pollMillis = Math.min((long) (secondsLeft * 1000), LONGEST_POLL_MILLIS);
            if (chat.readAnswer(messageId, pollMillis, this::print, reply -> environment.note("Meanwhile: " + reply))) {
                return;
            }
            secondsLeft = waitSeconds - (System.nanoTime() - start) / 1e9;
        }
        throw new RoomyxException(
                "No reply within " + Numbers.plain(waitSeconds) + " s. The message was accepted, and `roomyx host chat "
                        + chat.dispatcher() + "` shows a later reply.");
    }

    private void print(String reply) {
        environment.print(reply);
        if (environment.out().checkError()) {
            throw new RoomyxException("Cannot write the reply, which stays unread.");
        }
    }

    @Command(
            name = {"host", "chat"},
            description = "Talk with a dispatcher in the terminal.",
            help =
                    "Ctrl-D leaves. From a pipe it sends each line, and prints the replies until the dispatcher is idle.")
    @CommandHelp(examples = {"roomyx host chat desk"})
    void chat(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Option(description = CHAT) @Nullable String chat,
            HostFlag flag) {
        LocalChat conversation = new LocalChat(flag.client(environment), dispatcher, requireNonNullElse(chat, "main"));
        // An unknown dispatcher is refused before anything is typed.
        conversation.host().dispatcher(dispatcher);
        if (environment.terminal()) {
            chatOnTerminal(conversation);
        } else {
            chatFromPipe(conversation);
        }
    }

    private void chatFromPipe(LocalChat chat) {
        environment
                .readStdin(4)
                .lines()
                .filter(line -> !line.isBlank())
                .forEach(line -> chat.noteIfStopped(chat.send(LocalChat.newMessageId(), line), environment::note));
        LocalChat.ReadResult read;
        do {
            read = chat.read(POLL_MILLIS, this::print);
        } while (read.busy() || read.hadReplies());
    }

    private static void chatOnTerminal(LocalChat chat) {
        AtomicBoolean open = new AtomicBoolean(true);
        try (TerminalPrompter prompter = new TerminalPrompter()) {
            CompletableFuture<Void> listener = CompletableFuture.runAsync(
                    () -> printReplies(chat, prompter, open), task -> DaemonThreads.start("replies", task));
            try {
                sendTypedLines(chat, prompter);
            } finally {
                open.set(false);
                listener.join();
            }
        }
    }

    private static void sendTypedLines(LocalChat chat, TerminalPrompter prompter) {
        while (true) {
            String line = prompter.readLine("you> ", null);
            if (line == null) {
                return;
            }
            try {
                if (!line.isBlank()) {
                    chat.noteIfStopped(chat.send(LocalChat.newMessageId(), line), prompter::print);
                }
            } catch (RoomyxException e) {
                prompter.print("Not sent: " + SafeText.line(e.getMessage()));
            }
        }
    }

    /** Goes on through a restart of the host. */
    private static void printReplies(LocalChat chat, TerminalPrompter prompter, AtomicBoolean open) {
        boolean connected = true;
        while (open.get()) {
            try {
                if (!connected) {
                    chat.host().dispatcher(chat.dispatcher());
                    prompter.print("The host is back.");
                    connected = true;
                }
                chat.read(POLL_MILLIS, reply -> prompter.print(chat.dispatcher() + "> " + reply));
            } catch (RoomyxException e) {
                if (connected) {
                    prompter.print(
                            "The host has gone: " + SafeText.line(e.getMessage()) + " Waiting for it to come back.");
                }
                connected = false;
                Sleeper.millis(POLL_MILLIS);
            }
        }
    }
}
