package dev.roomyx.channel;

import dev.roomyx.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open channel of one dispatcher. Any thread may call it. */
public interface Channel extends AutoCloseable {
    /**
     * Does the work of the {@code reply} tool, and returns its result.
     *
     * @param messageId the message that is answered, if the agent named one
     */
    JsonObject reply(String chatId, String text, @Nullable String messageId);

    /** Whether a chat id has this channel's form. Among several channels, that decides which gets a reply. */
    boolean claims(String chatId);

    /** Objects with further {@code @McpTool} methods. */
    default List<Object> tools() {
        return List.of();
    }

    /** Why messages do not get through now, for {@code roomyx host status}; {@code null} if they do. */
    default @Nullable String problem() {
        return null;
    }

    @Override
    default void close() {}
}
