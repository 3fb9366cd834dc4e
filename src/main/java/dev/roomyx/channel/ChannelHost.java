package dev.roomyx.channel;

import dev.roomyx.platform.process.EnvironmentVariables;
import io.modelcontextprotocol.common.McpTransportContext;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The services that the host gives one channel of one dispatcher: delivery of messages, storage and a log.
 *
 * <p>A plugin receives it in {@link ChannelProvider#open}, and does not implement it. It may be called from any thread,
 * and already within {@code open}. The default methods keep a plugin's test doubles compiling, and the host overrides them all.
 */
public interface ChannelHost {
    /**
     * Stores a message in the inbox of the dispatcher, or of the team that it names. This does not wait for the agent
     * to read it.
     *
     * <p>The message is on disk when this returns, so acknowledge it to the chat service only then. The host does not
     * check the sender: the channel decides who may speak. The host itself answers a message whose text is exactly {@code /stop},
     * {@code /new}, {@code /status}, {@code /usage} or {@code /help}, or whose first word is {@code /ask}.
     *
     * @return true if the message was stored; false if this channel has delivered one with the same
     *     {@link Inbound#id()} before, in which case it is dropped
     */
    boolean deliver(Inbound message);

    /**
     * Returns whether this channel has delivered a message with this {@link Inbound#id()}. {@link #deliver} drops
     * repeats by itself, so this is only needed to skip costly work, such as downloading attachments again.
     */
    boolean hasDelivered(String messageId);

    /**
     * Stores a reply until {@code roomyx host send} or {@code roomyx host chat} reads it. This is for a channel with no
     * service of its own to send to, such as the local one.
     *
     * @param chat the id of the chat that the reply belongs to
     * @param text the reply
     */
    void keepReply(String chat, String text);

    /** Like {@link #keepReply(String, String)}, for a reply that may answer the message with this {@code message_id}. */
    default void keepReply(String chat, String text, @Nullable String messageId) {
        keepReply(chat, text);
    }

    /** Returns whether the dispatcher has a team of this name that has not been dissolved. */
    boolean hasTeam(String name);

    /**
     * Checks a policy for {@link #createTeam}, and creates nothing.
     *
     * @throws dev.roomyx.error.RoomyxException if no team could be made by it
     */
    default void checkTeamPolicy(TeamPolicy policy) {
        throw new UnsupportedOperationException("This host creates no teams.");
    }

    /**
     * Creates a team under the dispatcher, and returns its name. The leader starts with the first message that names it.
     *
     * @param key identifies the team within this channel. A later call with the same key and prefix, also after a crash,
     *     creates nothing and returns the same name, even if that team has been dissolved.
     * @param namePrefix the start of the team's name. Only its ASCII letters and digits are used.
     * @param intent what the team is for, as lists show it
     * @throws dev.roomyx.error.RoomyxException if the team cannot be made, as when the dispatcher's {@code max_topic_teams} are open.
     *     Deliver the message with the reason as its attribute {@code team_error}, and the host tells the topic of that limit.
     */
    default String createTeam(String key, String namePrefix, String intent, TeamPolicy policy) {
        throw new UnsupportedOperationException("This host creates no teams.");
    }

    /**
     * Notes that an agent has answered a message in some other way than with {@code reply}, such as with a reaction. The
     * host then does not remind the agent of it.
     *
     * @param messageId the message's {@link Inbound#id()}
     */
    default void markAnswered(String messageId) {}

    /**
     * Returns whether an answer to a message is being worked on, so that a channel can show a sign of it.
     *
     * @param messageId the message's {@link Inbound#id()}
     */
    default boolean isWorkingOn(String messageId) {
        return false;
    }

    /**
     * Answers a request that {@link Channel#askApproval} has shown. The host does not check who answers.
     *
     * @return false if no such request waits under this dispatcher
     */
    default boolean answerApproval(String id, boolean approved) {
        return false;
    }

    /** Like {@link #answerApproval(String, boolean)}, with the name or id of who answers, for the agent's activity. */
    default boolean answerApproval(String id, boolean approved, String person) {
        return answerApproval(id, approved);
    }

    /**
     * Tells who is calling one of the channel's {@linkplain Channel#tools() tools}.
     *
     * @param call the context of the call, which a tool method gets by declaring a parameter of this type
     * @return the name of the team whose leader calls, or {@code null} if the dispatcher calls
     */
    @Nullable
    String teamOf(McpTransportContext call);

    /**
     * Returns a durable key-value store. Each dispatcher, provider and {@code kind} has its own, which starts empty.
     *
     * @param kind any name that the channel chooses, such as {@code bindings}
     */
    Records records(String kind);

    /**
     * Returns the dispatcher's folder for files that the operator may edit, and creates it if necessary. The
     * dispatcher's other channels share it.
     */
    Path stateFolder();

    /**
     * Returns the path for a file in the dispatcher's cache, such as a downloaded attachment. Its parent folders are
     * created, readable by their owner only. The file itself is not created.
     *
     * @param name a relative path, which may have folders. Start it with the channel's name, since the dispatcher's
     *     channels share the cache, and do not build it from a sender's text unchecked.
     */
    Path cacheFile(String name);

    /** Returns the host's clock. Use it in place of the system's, so that tests can control time. */
    Clock clock();

    /** Returns the host's environment variables, such as {@code HTTPS_PROXY}. */
    default Map<String, String> environment() {
        return EnvironmentVariables.ofUser();
    }

    /**
     * Adds a line to the host's log, after the names of the dispatcher and the channel. Keep secrets, and what people
     * said, out of it.
     */
    void log(String line);
}
