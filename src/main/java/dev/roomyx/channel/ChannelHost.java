package dev.roomyx.channel;

import java.util.Map;

/** What a host does for a channel. */
public interface ChannelHost {
    /**
     * Hands a message to the dispatcher. It is on disk when this returns, so acknowledge it only then.
     *
     * @param attributes for its envelope, in order
     * @return false if a message with this id was accepted before
     */
    boolean deliver(String messageId, Map<String, String> attributes, String text);

    /** Stores a reply until {@code roomyx host send} or {@code chat} reads it. */
    void keepReply(String chat, String text);
}
