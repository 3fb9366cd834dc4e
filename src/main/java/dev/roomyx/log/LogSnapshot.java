package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A log as it was at one moment: what is appended later is not seen. Get one from {@link RoomLog#snapshot}.
 *
 * <p>It keeps the file open and reads messages only when they are asked for, so close it after use. A method that reads
 * throws {@link RoomyxException} if the file cannot be read.
 */
public final class LogSnapshot implements AutoCloseable {

    /** The most characters of a body that {@link #preview} returns. */
    private static final int PREVIEW_CHARS = 1_000;

    /** A preview is kept if finding its message has read more than this. */
    private static final long COSTLY_READ_BYTES = 16 << 10;

    /**
     * How far a reader has come. It stays valid in later snapshots of the same {@link RoomLog}, for as long as the log
     * only grows.
     *
     * @param generation an opaque value that changes when the log is rewritten
     * @param offset the number of bytes read
     */
    public record Position(Object generation, long offset) {}

    private final Path path;
    private final FileChannel channel;
    private final LogIndex index;
    private final SeqLocator locator;
    private final Map<Long, Message> costlyPreviews = new ConcurrentHashMap<>();

    LogSnapshot(Path path, FileChannel channel, LogIndex index) {
        this.path = path;
        this.channel = channel;
        this.index = index;
        this.locator = new SeqLocator(index, (from, to) -> cursor(from, to, 0));
    }

    /** Returns the goal and roster that the room was created with, before any edit. */
    public RoomState firstState() {
        return index.firstState;
    }

    /** Returns the goal and roster with every edit applied. */
    public RoomState state() {
        return index.state;
    }

    /** Returns the highest seq, or 0 if there is no message. */
    public long lastSeq() {
        return index.highestSeq();
    }

    /** Returns the number of messages that can be read. */
    public long messageCount() {
        return index.messages;
    }

    /** Returns the lines that cannot be read and are skipped, up to the first 1,000. */
    public List<Damage> damage() {
        return Collections.unmodifiableList(index.damage);
    }

    /** Returns whether each seq is higher than the one before. After a merge of two branches of a log, that is not so. */
    public boolean isOrdered() {
        return index.isOrdered();
    }

    /** Returns where a participant's messages are, under their id or their name, or {@code null} if they have none. */
    public @Nullable Speaker speaker(Person person) {
        Speaker byId = index.speakers.get(person.id());
        Speaker byName = index.speakers.get(person.name());
        boolean nameIdentifiesThem = index.state.roster().idOf(person.name()).equals(person.id());
        if (byName == null || !nameIdentifiesThem) {
            return byId;
        }
        return byId == null ? byName : byId.merge(byName);
    }

    /** Returns the seq of the message that records an owner command, or {@code null} if none does. */
    public @Nullable Long seqOfCommand(String id) {
        return index.commandSeqs.get(id);
    }

    /** Returns the messages with a higher seq, in file order. Pass 0 for all of them. */
    public MessageCursor after(long seq) {
        return cursor(locator.offsetAfter(seq), index.length, seq);
    }

    /**
     * Like {@link #after(long)}, but only from the speaker's first message to their last. What others wrote in between
     * is included.
     */
    public MessageCursor after(long seq, Speaker speaker) {
        return cursor(Math.max(locator.offsetAfter(seq), speaker.start()), speaker.end(), seq);
    }

    /** Returns the messages past a position, or {@code null} if the log has been rewritten since. */
    public @Nullable MessageCursor after(Position position) {
        return position.generation().equals(index.generation) ? cursor(position.offset(), index.length, 0) : null;
    }

    /** Returns the position after the last message, from which a later snapshot can continue. */
    public Position end() {
        return new Position(index.generation, index.length);
    }

    /** Returns the first message with this seq, or {@code null} if there is none. */
    public @Nullable Message find(long seq) {
        return findIn(after(seq - 1), seq);
    }

    /**
     * Like {@link #find}, but the body is stripped, and cut after 1,000 characters. Use it to name or quote a message:
     * a large one is read only once, however often it is asked for.
     */
    public @Nullable Message preview(long seq) {
        Message known = costlyPreviews.get(seq);
        if (known != null) {
            return known;
        }
        MessageCursor cursor = after(seq - 1);
        long start = cursor.offset();
        Message message = findIn(cursor, seq);
        if (message == null) {
            return null;
        }
        Message preview = message.withBody(message.body().strip()).withBodyCutAt(PREVIEW_CHARS);
        if (cursor.offset() - start > COSTLY_READ_BYTES) {
            costlyPreviews.put(seq, preview);
        }
        return preview;
    }

    private @Nullable Message findIn(MessageCursor messages, long seq) {
        for (Message message : messages) {
            if (message.seq() == seq) {
                return message;
            }
            if (index.isOrdered()) {
                break;
            }
        }
        return null;
    }

    /** Returns whether there is a message with this seq, and it is a pitch. */
    public boolean isPitch(long seq) {
        Message message = preview(seq);
        return message != null && message.is(Kind.PITCH);
    }

    /** The message with this retry key, among the last {@value LogIndex#KEY_WINDOW}. */
    @Nullable
    Message findByKey(String key) {
        int hash = key.hashCode();
        for (LogIndex.KeyLocation location : index.keys) {
            if (location.hash() != hash) {
                continue;
            }
            Message message = cursor(location.offset(), index.length, 0).read();
            if (message != null && key.equals(message.key())) {
                return message;
            }
        }
        return null;
    }

    private MessageCursor cursor(long from, long to, long afterSeq) {
        return new MessageCursor(path, new LineScanner(channel, from, to), afterSeq);
    }

    LogIndex index() {
        return index;
    }

    FileChannel channel() {
        return channel;
    }

    /** Closes the file. Cursors from this snapshot cannot be used afterwards. */
    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw RoomyxException.cannot("close", path, e);
        }
    }

    /** Returns whether a message is a score or a vote that a later change of the rules has made void. */
    public boolean isVoid(Message message) {

        return (message.score() != null || message.vote() != null) && SeenSeq.of(message) < index().rulesChangedAt;
    }
}
