package dev.roomyx.log;

import dev.roomyx.platform.files.FileStamp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What commands need to look up about the first {@link #length} bytes of a log. It does not grow with the number of
 * messages: to find one, a reader bisects the log itself within an {@link OrderedRange}.
 *
 * <p>{@link LogIndexer} fills a private copy. An index that readers can see is never changed again.
 */
final class LogIndex {

    /** How many of the latest messages are searched for a retry key. */
    static final int KEY_WINDOW = 1_000;

    private static final int MAX_DAMAGE_KEPT = 1_000;

    /** A stretch of the log in which every seq is higher than all before it. An undamaged log is one range. */
    record OrderedRange(long start, long end, long highestSeq) {}

    /**
     * Where a message with a retry key is.
     *
     * @param hash the hash code of the key
     * @param ordinal the message's position among all messages, from 1
     * @param offset where its line starts
     */
    record KeyLocation(int hash, long ordinal, long offset) {}

    final RoomState firstState;
    /** The offset after the state line. */
    final long messagesStart;

    final List<OrderedRange> ranges = new ArrayList<>();
    final Map<String, Speaker> speakers = new HashMap<>();
    final Deque<KeyLocation> keys = new ArrayDeque<>();
    final Map<String, Long> commandSeqs = new HashMap<>();
    final List<Damage> damage = new ArrayList<>();

    /** Tells apart the indexes of a log before and after it was rewritten. */
    Object generation = new Object();

    RoomState state;
    FileStamp stamp;
    /** A checksum of the start and the end of the indexed bytes, by which a rewrite is noticed. */
    long fingerprint;
    /** How many bytes are indexed. A torn last line lies beyond them. */
    long length;

    long lines;
    long messages;
    /** The seq of the last message in the file, which in a damaged log need not be the highest. */
    long previousSeq;
    /** The seq of the latest message that {@linkplain Message#changesTheRules changes the rules}, or 0. */
    long rulesChangedAt;

    /** Whether the last message belongs to the last of the {@link #ranges}. */
    boolean inOrderedRange;

    boolean endsInLineFeed;

    LogIndex(RoomState firstState, long messagesStart, FileStamp stamp) {
        this.firstState = firstState;
        this.state = firstState;
        this.messagesStart = messagesStart;
        this.stamp = stamp;
    }

    LogIndex copy() {
        LogIndex copy = new LogIndex(firstState, messagesStart, stamp);
        copy.ranges.addAll(ranges);
        copy.speakers.putAll(speakers);
        copy.keys.addAll(keys);
        copy.commandSeqs.putAll(commandSeqs);
        copy.damage.addAll(damage);
        copy.generation = generation;
        copy.state = state;
        copy.length = length;
        copy.lines = lines;
        copy.messages = messages;
        copy.previousSeq = previousSeq;
        copy.rulesChangedAt = rulesChangedAt;
        copy.inOrderedRange = inOrderedRange;
        copy.endsInLineFeed = endsInLineFeed;
        return copy;
    }

    long highestSeq() {
        return ranges.isEmpty() ? 0 : ranges.get(ranges.size() - 1).highestSeq();
    }

    /** Whether no seq repeats or falls. */
    boolean isOrdered() {
        return ranges.isEmpty() || (ranges.size() == 1 && inOrderedRange);
    }

    /** Takes in a message, whose line lies between these offsets. */
    void add(Message message, long start, long end) {
        messages++;
        previousSeq = message.seq();
        state = state.after(message);
        if (message.changesTheRules()) {
            rulesChangedAt = Math.max(rulesChangedAt, message.seq());
        }
        boolean rises = message.seq() > highestSeq();
        if (rises) {
            long rangeStart = start;
            if (inOrderedRange) {
                // The message extends the last range, which is replaced.
                rangeStart = ranges.remove(ranges.size() - 1).start();
            }
            ranges.add(new OrderedRange(rangeStart, end, message.seq()));
        }
        inOrderedRange = rises;
        speakers.merge(message.from(), new Speaker(start, end, message.seq(), message.seen()), Speaker::merge);
        if (message.key() != null) {
            keys.addLast(new KeyLocation(message.key().hashCode(), messages, start));
        }
        if (!keys.isEmpty() && keys.getFirst().ordinal() <= messages - KEY_WINDOW) {
            keys.removeFirst();
        }
        if (message.command() != null) {
            commandSeqs.putIfAbsent(message.command().id(), message.seq());
        }
    }

    /** Notes that the next line cannot be read. */
    void addDamage(String problem) {
        if (damage.size() < MAX_DAMAGE_KEPT) {
            damage.add(new Damage(lines + 1, previousSeq, problem));
        }
    }

    /** Moves past a line, whether it was a message, blank or damaged. */
    void endLine(LineScanner line) {
        lines++;
        length = line.end();
        endsInLineFeed = line.isTerminated();
    }
}
