package dev.roomyx.client.model;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.query.MessagePage;
import dev.roomyx.query.PageLimits;
import dev.roomyx.report.MessageTag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a room's messages in either direction, a page at a time. Its calls block, and may run on any thread. */
public final class MessageLoader {
    private static final int PAGE = 2_000;
    private static final int MAX_PARENTS = 2 * PAGE;
    private static final int PARENT_CHARS = 120;
    private static final long MAX_STRETCH_CHARS = 2 << 20;

    /** All the wanted messages with a seq above {@code low} and up to {@code high}. */
    public record Stretch(List<TaggedMessage> posts, long low, long high) {}

    private final RoomConnection link;
    private final Map<Long, Message> parents = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Long, Message> eldest) {
            return size() > MAX_PARENTS;
        }
    });
    private volatile Roster roster = new Roster(List.of());

    public MessageLoader(RoomConnection link) {
        this.link = link;
    }

    void use(Roster current) {
        roster = current;
    }

    public void forget() {
        parents.clear();
    }

    /** Shows {@code visitor} each message in the range, until it returns false. Returns the seq that was reached. */
    public long walk(long after, long upTo, int firstPage, Predicate<Message> visitor) {
        long since = after;
        for (int limit = firstPage; since < upTo; limit = PAGE) {
            MessagePage page = link.source().transcript(since, PageLimits.limit(limit));
            for (Message message : page.messages()) {
                if (message.seq() > upTo) {
                    return upTo;
                }
                remember(message);
                if (!visitor.test(message)) {
                    return message.seq();
                }
            }
            since = page.hasMore() ? page.nextSeq() : upTo;
        }
        return upTo;
    }

    /** The first {@code count} wanted messages after a seq. */
    public Stretch after(long seq, long upTo, int count, Predicate<Message> wanted, BooleanSupplier cancelled) {
        List<Message> found = new ArrayList<>();
        AtomicLong chars = new AtomicLong();
        long reached = walk(seq, upTo, count + 1, message -> {
            if (wanted.test(message)) {
                found.add(message);
                chars.addAndGet(message.body().length());
            }
            return found.size() < count && chars.get() < MAX_STRETCH_CHARS && !cancelled.getAsBoolean();
        });
        return new Stretch(found.stream().map(this::tagged).toList(), seq, reached);
    }

    /** The last {@code count} wanted messages up to a seq. The steps back grow, to cross gaps and long silences quickly. */
    public Stretch upTo(long seq, int count, Predicate<Message> wanted, BooleanSupplier cancelled) {
        Deque<Message> found = new ArrayDeque<>();
        long low = seq;
        for (long step = count; low > 0 && found.isEmpty() && !cancelled.getAsBoolean(); step *= 2) {
            long from = Math.max(0, low - step);
            AtomicLong dropped = new AtomicLong(from);
            AtomicLong chars = new AtomicLong();
            walk(from, low, (int) Math.min(PAGE, step + 1), message -> {
                if (wanted.test(message)) {
                    found.addLast(message);
                    chars.addAndGet(message.body().length());
                }
                while (found.size() > 2 * count || (found.size() > 1 && chars.get() > MAX_STRETCH_CHARS)) {
                    chars.addAndGet(-found.getFirst().body().length());
                    dropped.set(found.removeFirst().seq());
                }
                return !cancelled.getAsBoolean();
            });
            low = dropped.get();
        }
        return new Stretch(found.stream().map(this::tagged).toList(), low, seq);
    }

    /** Finds the highest seq by bisection, for the npm package's server, which does not tell it. */
    public long lastSeq() {
        long low = 0;
        long high = 1;
        for (; hasAfter(high - 1); high *= 8) {
            low = high;
        }
        while (high - low > 1) {
            long middle = (low + high) / 2;
            if (hasAfter(middle - 1)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean hasAfter(long seq) {
        return seq < JsonObject.MAX_INTEGER
                && link.source().transcript(seq, PageLimits.limit(0)).hasMore();
    }

    public TaggedMessage tagged(Message message) {
        remember(message);
        return new TaggedMessage(
                message,
                MessageTag.of(message, message.inReplyTo() == null ? null : opening(message.inReplyTo()), roster));
    }

    /** The message with this seq, cut to the first words of its body. */
    public @Nullable Message opening(long seq) {
        if (!parents.containsKey(seq)) {
            link.source().transcript(seq - 1, PageLimits.limit(1)).messages().forEach(this::remember);
        }
        return parents.get(seq);
    }

    private void remember(Message message) {
        parents.putIfAbsent(
                message.seq(),
                message.body().length() <= PARENT_CHARS
                        ? message
                        : message.withBody(message.body()
                                .strip()
                                .substring(
                                        0,
                                        Math.min(
                                                PARENT_CHARS,
                                                message.body().strip().length()))));
    }
}
