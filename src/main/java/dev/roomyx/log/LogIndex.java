package dev.roomyx.log;

import dev.roomyx.storage.FileStamp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What commands look up, folded from the first {@link #length} bytes of a log. It does not grow with the number of
 * messages: to find one, a reader bisects the log itself within a {@link OrderedRange}.
 *
 * <p>{@link Indexer} fills a private copy. An index that readers can see is never changed again.
 */
final class LogIndex {

    static final int KEY_WINDOW = 1_000;
    private static final int MAX_DAMAGE_KEPT = 1_000;

    /** A stretch of the log in which every seq is higher than all before it. A sound log is one run. */
    record OrderedRange(long start, long end, long highestSeq) {}

    /** A retry key, by its hash, on the {@code ordinal}th message. */
    record KeyLocation(int hash, long ordinal, long offset) {}

    final RoomState firstState;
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
    long fingerprint;
    long length;
    long lines;
    long messages;
    long previousSeq;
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

    void add(Message message, long start, long end) {
        messages++;
        previousSeq = message.seq();
        state = state.after(message);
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

    void addDamage(String problem) {
        if (damage.size() < MAX_DAMAGE_KEPT) {
            damage.add(new Damage(lines + 1, previousSeq, problem));
        }
    }

    void endLine(LineScanner line) {
        lines++;
        length = line.end();
        endsInLineFeed = line.isTerminated();
    }
}
