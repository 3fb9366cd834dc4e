package dev.roomyx.channel;

import dev.roomyx.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open connection between one dispatcher and a chat service, made by {@link ChannelProvider#open}.
 *
 * <p>This interface carries replies out. The channel passes incoming messages to {@link ChannelHost#deliver}. A
 * channel stays open until the host shuts down, even while its dispatcher is stopped.
 *
 * <p>The host calls it from several threads at once, so an implementation must be thread-safe.
 */
public interface Channel extends AutoCloseable {
    /**
     * Sends an agent's text to a chat. The host calls this when the agent uses the {@code reply} tool, and the agent
     * waits until it returns.
     *
     * @param chatId the chat, normally the {@code chat_id} attribute of an {@link Inbound} message. It is never empty,
     *     but comes from a model, so check it before using it in a path or URL.
     * @param text the reply in Markdown, never empty
     * @param messageId the message that is answered, or {@code null} if the agent named none
     * @return the tool's result, which the agent sees as JSON
     * @throws dev.roomyx.error.RoomyxException if the reply cannot be sent; the agent sees its message
     */
    JsonObject reply(String chatId, String text, @Nullable String messageId);

    /**
     * Returns whether a chat id has this channel's form, such as a prefix that its service uses.
     *
     * <p>A reply goes to the first of the dispatcher's channels that claims its chat id. If none does, it goes to the
     * local channel, or else to the first channel. So {@link #reply} may also get an id that was not claimed.
     */
    boolean claims(String chatId);

    /**
     * Returns whether agents may write to a chat from which no message has come, such as a group that the operator has
     * set up. By default they may not.
     */
    default boolean knows(String chatId) {
        return false;
    }

    /**
     * Shows a request for approval to whoever may answer it, and passes the answer to {@link ChannelHost#answerApproval}
     * later. An approval can let an agent run any command, so take an answer from the operator alone. By default nobody
     * is asked.
     *
     * <p>The host calls this and {@link #closeApproval} in order, on a thread that may be kept waiting.
     */
    default void askApproval(ApprovalRequest request) {}

    /**
     * Says that a request for approval no longer waits. Does nothing by default.
     *
     * @param outcome a few words to show, such as {@code approved} or {@code declined, because nobody answered}
     */
    default void closeApproval(String id, String outcome) {}

    /**
     * Returns objects whose {@code @McpTool} methods are offered to agents beside {@code reply}. Compile them with
     * {@code -parameters}, since a parameter's name is the name of the tool's argument. There are none by default.
     *
     * @see ChannelHost#teamOf
     */
    default List<Object> tools() {
        return List.of();
    }

    /**
     * Says why messages do not get through at the moment, for {@code roomyx host status}. It should return at once.
     *
     * @return a short reason that holds no secret, or {@code null}, the default, if the channel works
     */
    default @Nullable String problem() {
        return null;
    }

    /** Stops the channel's threads and closes its connections. Does nothing by default. */
    @Override
    default void close() {}
}
