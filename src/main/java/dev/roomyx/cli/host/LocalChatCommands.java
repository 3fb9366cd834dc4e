package dev.roomyx.cli.host;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The operator's side of the local channel. */
public final class LocalChatCommands {
    private static final String CHAT = "The chat. Default: main.";
    private static final long POLL_MILLIS = 300;

    /** One chat with one dispatcher. */
    private record Chat(HostClient host, String dispatcher, String id) {
        JsonObject address() {
            return new JsonObject().put("dispatcher", dispatcher).put("chat_id", id);
        }

        JsonObject send(String messageId, String text) {
            return host.call("send", address().put("message_id", messageId).put("text", text));
        }

        /** Shows up to {@code most} unread replies. A reply is forgotten only once it has been shown. Returns the host's answer. */
        JsonObject read(long waitMillis, int most, Consumer<String> show) {
            JsonObject answer = host.call("replies", address().put("timeout_ms", waitMillis));
            answer.items("replies", JsonObject.class).stream().limit(most).forEach(reply -> {
                show.accept(SafeText.block(reply.string("text")));
                host.call("mark_read", new JsonObject().put("id", reply.get("id")));
            });
            return answer;
        }

        boolean readSome(long waitMillis, int most, Consumer<String> show) {
            return !read(waitMillis, most, show)
                    .items("replies", JsonObject.class)
                    .isEmpty();
        }
    }

    private final CommandEnvironment environment;

    LocalChatCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "send"},
            description = "Send a dispatcher a message.",
            help = "With --wait, replies that were unread before it go to stderr.")
    void send(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Argument(index = 1, description = "The message.") String text,
            @Option(description = CHAT) @Nullable String chat,
            @Option(description = "Print the first reply, or fail after this many seconds.") @Nullable Double wait,
            @Option(description = "The message's id. Sending the same id again does nothing.") @Nullable String id,
            HostFlag flag) {
        Chat conversation = new Chat(flag.client(environment), dispatcher, requireNonNullElse(chat, "main"));
        for (boolean more = wait != null; more; ) {
            more = conversation.readSome(0, Integer.MAX_VALUE, reply -> environment.note("Earlier reply: " + reply));
        }
        String messageId = id != null ? id : RandomIds.random("m-", 12);
        JsonObject receipt = conversation.send(messageId, text);
        if (!receipt.isTrue("running")) {
            environment.note("Note: " + dispatcher + " is stopped. The message waits for `roomyx host dispatcher start "
                    + dispatcher + "`.");
        }
        if (wait == null) {
            environment.print((receipt.isTrue("new") ? "Accepted " : "Already accepted ") + messageId + ".");
            return;
        }
        long start = System.nanoTime();
        for (double left = wait; left > 0; left = wait - (System.nanoTime() - start) / 1e9) {
            if (conversation.readSome((long) Math.min(left * 1000, 20_000), 1, this::print)) {
                return;
            }
        }
        throw new RoomyxException("No reply within " + Numbers.plain(wait)
                + " s. The message was accepted, and `roomyx host chat " + dispatcher + "` shows a later reply.");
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
    void chat(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Option(description = CHAT) @Nullable String chat,
            HostFlag flag) {
        Chat conversation = new Chat(flag.client(environment), dispatcher, requireNonNullElse(chat, "main"));
        conversation.host().dispatcher(dispatcher);
        if (environment.terminal()) {
            converse(conversation);
            return;
        }
        environment
                .readStdin(4)
                .lines()
                .filter(line -> !line.isBlank())
                .forEach(line -> conversation.send(RandomIds.random("m-", 12), line));
        for (boolean more = true; more; ) {
            JsonObject answer = conversation.read(POLL_MILLIS, Integer.MAX_VALUE, this::print);
            more = answer.isTrue("busy")
                    || !answer.items("replies", JsonObject.class).isEmpty();
        }
    }

    private static void converse(Chat chat) {
        AtomicBoolean open = new AtomicBoolean(true);
        try (TerminalPrompter prompter = new TerminalPrompter()) {
            CompletableFuture<Void> listener = CompletableFuture.runAsync(
                    () -> listen(chat, prompter, open), task -> DaemonThreads.start("replies", task));
            try {
                for (String line = prompter.readLine("you> ", null);
                        line != null;
                        line = prompter.readLine("you> ", null)) {
                    if (!line.isBlank()) {
                        chat.send(RandomIds.random("m-", 12), line);
                    }
                }
            } finally {
                open.set(false);
                listener.join();
            }
        }
    }

    private static void listen(Chat chat, TerminalPrompter prompter, AtomicBoolean open) {
        try {
            while (open.get()) {
                chat.read(POLL_MILLIS, Integer.MAX_VALUE, reply -> prompter.print(chat.dispatcher() + "> " + reply));
            }
        } catch (RoomyxException e) {
            prompter.print("The host has gone: " + SafeText.line(e.getMessage()));
        }
    }
}
