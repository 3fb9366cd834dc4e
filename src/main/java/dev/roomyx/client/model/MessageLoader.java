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

/**
 * Reads a room's messages in either direction, a page at a time. It caches the start of each message that it sees, so
 * that a reply can quote its parent without another request.
 *
 * <p>Its methods block and may be called from any thread. They throw {@code RoomyxException} if the room cannot be
 * read.
 */
public final class MessageLoader {
    private static final int PAGE_SIZE = 2_000;
    private static final int MAX_PREVIEWS = 2 * PAGE_SIZE;
    private static final int PREVIEW_CHARS = 120;
    private static final long MAX_RANGE_CHARS = 2 << 20;

    /** All the wanted messages with a seq above {@code low} and up to {@code high}, in order. */
    public record MessageRange(List<TaggedMessage> messages, long low, long high) {}

    private final RoomConnection connection;
    private final Map<Long, Message> previews = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Long, Message> eldest) {
            return size() > MAX_PREVIEWS;
        }
    });
    private volatile Roster roster = new Roster(List.of());

    public MessageLoader(RoomConnection connection) {
        this.connection = connection;
    }

    void setRoster(Roster current) {
        roster = current;
    }

    /** Drops the cached previews, for when the log has been replaced by a shorter one. */
    public void clearCache() {
        previews.clear();
    }

    /**
     * Passes each message with a seq above {@code after} and up to {@code upTo} to {@code visitor}, in order, until it
     * returns false.
     *
     * @param firstPage how many messages to ask for in the first request; later requests are larger
     * @return the seq of the message at which the visitor stopped, or else {@code upTo}
     */
    public long scan(long after, long upTo, int firstPage, Predicate<Message> visitor) {
        long since = after;
        for (int limit = firstPage; since < upTo; limit = PAGE_SIZE) {
            MessagePage page = connection.source().transcript(since, PageLimits.limit(limit));
            for (Message message : page.messages()) {
                if (message.seq() > upTo) {
                    return upTo;
                }
                cachePreview(message);
                if (!visitor.test(message)) {
                    return message.seq();
                }
            }
            since = page.hasMore() ? page.nextSeq() : upTo;
        }
        return upTo;
    }

    /**
     * Reads the first {@code count} wanted messages with a seq above {@code seq} and up to {@code upTo}. It returns
     * fewer if their bodies are very large, or once {@code cancelled} returns true.
     */
    public MessageRange after(long seq, long upTo, int count, Predicate<Message> wanted, BooleanSupplier cancelled) {
        List<Message> found = new ArrayList<>();
        AtomicLong chars = new AtomicLong();
        long reached = scan(seq, upTo, count + 1, message -> {
            if (wanted.test(message)) {
                found.add(message);
                chars.addAndGet(message.body().length());
            }
            return found.size() < count && chars.get() < MAX_RANGE_CHARS && !cancelled.getAsBoolean();
        });
        return new MessageRange(found.stream().map(this::withTag).toList(), seq, reached);
    }

    /**
     * Reads about {@code count} wanted messages that end at {@code seq}. A room can only be read forwards, so this
     * reads ever larger ranges further back, until one holds a wanted message or {@code cancelled} returns true. It
     * returns at most twice {@code count}.
     */
    public MessageRange upTo(long seq, int count, Predicate<Message> wanted, BooleanSupplier cancelled) {
        Deque<Message> found = new ArrayDeque<>();
        long low = seq;
        for (long step = count; low > 0 && found.isEmpty() && !cancelled.getAsBoolean(); step *= 2) {
            long from = Math.max(0, low - step);
            AtomicLong dropped = new AtomicLong(from);
            AtomicLong chars = new AtomicLong();
            scan(from, low, (int) Math.min(PAGE_SIZE, step + 1), message -> {
                if (wanted.test(message)) {
                    found.addLast(message);
                    chars.addAndGet(message.body().length());
                }
                while (found.size() > 2 * count || (found.size() > 1 && chars.get() > MAX_RANGE_CHARS)) {
                    chars.addAndGet(-found.getFirst().body().length());
                    dropped.set(found.removeFirst().seq());
                }
                return !cancelled.getAsBoolean();
            });
            low = dropped.get();
        }
        return new MessageRange(found.stream().map(this::withTag).toList(), low, seq);
    }

    /** Finds the highest seq by bisection. This is for the npm package's server, which does not report it. */
    public long lastSeq() {
        long low = 0;
        long high = 1;
        while (hasAfter(high - 1)) {
            low = high;
            high *= 8;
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
                && connection.source().transcript(seq, PageLimits.limit(0)).hasMore();
    }

    /** Adds its tag to a message. For a reply, this fetches the parent unless that is cached. */
    public TaggedMessage withTag(Message message) {
        cachePreview(message);
        Message parent = message.inReplyTo() == null ? null : preview(message.inReplyTo());
        return new TaggedMessage(message, MessageTag.plain(message, parent, roster));
    }

    /** The message with this seq, with only the start of its body, or {@code null} if there is none. */
    public @Nullable Message preview(long seq) {
        if (!previews.containsKey(seq)) {
            connection
                    .source()
                    .transcript(seq - 1, PageLimits.limit(1))
                    .messages()
                    .forEach(this::cachePreview);
        }
        return previews.get(seq);
    }

    private void cachePreview(Message message) {
        previews.putIfAbsent(message.seq(), shorten(message));
    }

    private static Message shorten(Message message) {
        if (message.body().length() <= PREVIEW_CHARS) {
            return message;
        }
        return message.withBody(message.body().strip()).withBodyCutAt(PREVIEW_CHARS);
    }
}
