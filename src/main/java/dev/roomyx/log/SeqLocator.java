package dev.roomyx.log;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Finds where a seq is in a log, by bisecting the file. */
final class SeqLocator {

    private static final long BISECT_DOWN_TO_BYTES = 512;

    /** A probe that reads more than this has met a large message, and is not made a second time. */
    private static final long COSTLY_PROBE_BYTES = 16 << 10;

    private record Span(long from, long to) {}

    /**
     * The first whole message in a span.
     *
     * @param seq its seq, or {@link Long#MAX_VALUE} if the span has none
     * @param end the offset after it
     */
    private record Probe(long seq, long end) {}

    private final LogIndex index;
    private final BiFunction<Long, Long, MessageCursor> cursors;
    private final Map<Span, Probe> costlyProbes = new ConcurrentHashMap<>();

    /** Creates a locator, which reads the messages between two offsets through {@code cursors}. */
    SeqLocator(LogIndex index, BiFunction<Long, Long, MessageCursor> cursors) {
        this.index = index;
        this.cursors = cursors;
    }

    /** Returns the start of a line at, or shortly before, the first message with a seq above {@code seq}. */
    long offsetAfter(long seq) {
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
            Probe probe = probe(new Span(middle, high));
            if (probe.seq() <= seq) {
                low = probe.end();
            } else {
                high = middle;
            }
        }
        return low;
    }

    private Probe probe(Span span) {
        // Hashing a record starts method handles, which a command that meets no large message can do without.
        Probe known = costlyProbes.isEmpty() ? null : costlyProbes.get(span);
        if (known != null) {
            return known;
        }
        MessageCursor cursor = cursors.apply(span.from(), span.to());
        cursor.skipLine();
        Message message = cursor.read();
        Probe probe = new Probe(message == null ? Long.MAX_VALUE : message.seq(), cursor.offset());
        if (probe.end() - span.from() > COSTLY_PROBE_BYTES) {
            costlyProbes.put(span, probe);
        }
        return probe;
    }
}
