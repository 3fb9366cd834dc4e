package dev.roomyx.channel;

import io.modelcontextprotocol.common.McpTransportContext;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** What a host does for a channel. */
public interface ChannelHost {
    /**
     * Hands a message over. It is on disk when this returns, so acknowledge it only then.
     *
     * @return false if a message with this id was accepted before
     */
    boolean deliver(Inbound message);

    boolean hasDelivered(String messageId);

    /** Stores a reply until {@code roomyx host send} or {@code chat} reads it. */
    void keepReply(String chat, String text);

    /** Whether the dispatcher has a team of this name that is not dissolved. */
    boolean hasTeam(String name);

    /** The team whose leader calls one of the channel's tools; {@code null} if the dispatcher calls. */
    @Nullable
    String teamOf(McpTransportContext call);

    /** This channel's records of one kind. */
    Records records(String kind);

    /** The dispatcher's folder for files that the operator may edit. */
    Path stateFolder();

    /** A place for a file in the channel's cache. Its folders exist, and are for their owner only. */
    Path cacheFile(String name);

    Clock clock();

    /** Adds a line to the host's log. Keep secrets, and what people said, out of it. */
    void log(String line);
}
