package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log as it was at one moment. Messages are read from the file when they are asked for. */
public final class LogSnapshot implements AutoCloseable {

    private static final long BISECT_DOWN_TO_BYTES = 512;

    /** How far a reader has come. It is good for as long as the log only grows. */
    public record Position(Object generation, long offset) {}

    private final Path path;
    private final FileChannel channel;
    private final LogIndex index;

    LogSnapshot(Path path, FileChannel channel, LogIndex index) {
        this.path = path;
        this.channel = channel;
        this.index = index;
    }

    /** The state line, before any edit. */
    public RoomState firstState() {
        return index.firstState;
    }

    public RoomState state() {
        return index.state;
    }

    /** The highest seq, or 0. */
    public long lastSeq() {
        return index.highestSeq();
    }

    public long messageCount() {
        return index.messages;
    }

    /** The lines that were skipped, up to the first 1,000. */
    public List<Damage> damage() {
        return Collections.unmodifiableList(index.damage);
    }

    /** Where a participant's messages are, under their id or their name; {@code null} if they have none. */
    public @Nullable Speaker speaker(Person person) {
        Speaker byId = index.speakers.get(person.id());
        Speaker byName = index.speakers.get(person.name());
        boolean nameIdentifiesThem = index.state.roster().idOf(person.name()).equals(person.id());
        if (byName == null || !nameIdentifiesThem) {
            return byId;
        }
        return byId == null ? byName : byId.merge(byName);
    }

    /** The seq of the message that records an owner command, if there is one. */
    public @Nullable Long seqOfCommand(String id) {
        return index.commandSeqs.get(id);
    }

    /** The messages with a seq above {@code seq}, in file order. */
    public MessageCursor after(long seq) {
        return cursor(offsetAfter(seq), index.length, seq);
    }

    /** Like {@link #after(long)}, but only over the stretch of the log in which {@code speaker} spoke. */
    public MessageCursor after(long seq, Speaker speaker) {
        return cursor(Math.max(offsetAfter(seq), speaker.start()), speaker.end(), seq);
    }

    /** The messages past {@code position}, or {@code null} if the log has been rewritten since. */
    public @Nullable MessageCursor after(Position position) {
        return position.generation().equals(index.generation) ? cursor(position.offset(), index.length, 0) : null;
    }

    public Position end() {
        return new Position(index.generation, index.length);
    }

    /** The first message with this seq. */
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

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw RoomyxException.cannot("close", path, e);
        }
    }
}
