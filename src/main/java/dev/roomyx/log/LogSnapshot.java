package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A log as it was at one moment: what is appended later is not seen. Get one from {@link RoomLog#snapshot}.
 *
 * <p>It keeps the file open and reads messages only when they are asked for, so close it after use. A method that reads
 * throws {@link RoomyxException} if the file cannot be read.
 */
public final class LogSnapshot implements AutoCloseable {

    private static final long BISECT_DOWN_TO_BYTES = 512;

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

    LogSnapshot(Path path, FileChannel channel, LogIndex index) {
        this.path = path;
        this.channel = channel;
        this.index = index;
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
        return cursor(offsetAfter(seq), index.length, seq);
    }

    /**
     * Like {@link #after(long)}, but only from the speaker's first message to their last. What others wrote in between
     * is included.
     */
    public MessageCursor after(long seq, Speaker speaker) {
        return cursor(Math.max(offsetAfter(seq), speaker.start()), speaker.end(), seq);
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
        for (Message message : after(seq - 1)) {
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
        Message message = find(seq);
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

    /** The start of a line at, or shortly before, the first message with a seq above {@code seq}. */
    private long offsetAfter(long seq) {
        for (LogIndex.OrderedRange range : index.ranges) {
            if (range.highestSeq() > seq) {
                return seq <= 0 ? range.start() : bisect(range, seq);
            }
        }
        return index.length;
    }

    private long bisect(LogIndex.OrderedRange range, long seq) {
        long low = range.start();
        long high = range.end();
        while (high - low > BISECT_DOWN_TO_BYTES) {
            long middle = (low + high) >>> 1;
            MessageCursor probe = cursor(middle, high, 0);
            probe.skipLine();
            Message message = probe.read();
            if (message != null && message.seq() <= seq) {
                low = probe.offset();
            } else {
                high = middle;
            }
        }
        return low;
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
}
