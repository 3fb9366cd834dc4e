package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.MessageLoader.MessageRange;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.model.UiTaskQueue;
import dev.roomyx.log.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Holds the few hundred messages around the view, so that memory does not grow with the room. It loads more in the
 * background, and drops those at the far end. Only the screen's thread uses it.
 */
public final class MessageWindow {
    private static final int LOAD_SIZE = 100;
    private static final int MAX_MESSAGES = 600;
    private static final long MAX_CHARS = 16 << 20;

    private final MessageLoader loader;
    private final UiTaskQueue tasks;
    private final List<TaggedMessage> messages = new ArrayList<>();
    private MessageFilter filter = MessageFilter.NONE;
    private long lastSeq;

    /** The window holds every wanted message with a seq above {@code low} and up to {@code high}. */
    private long low;

    private long high;
    private boolean loading;
    /** Goes up whenever a load is cancelled. A load that started under an earlier value is discarded. */
    private final AtomicInteger generation = new AtomicInteger();

    MessageWindow(MessageLoader loader, UiTaskQueue tasks) {
        this.loader = loader;
        this.tasks = tasks;
    }

    public List<TaggedMessage> messages() {
        return messages;
    }

    public MessageFilter filter() {
        return filter;
    }

    /** The highest seq in the room, which may lie beyond the window. */
    public long lastSeq() {
        return lastSeq;
    }

    long low() {
        return low;
    }

    boolean isAtStart() {
        return low == 0;
    }

    boolean isAtEnd() {
        return high >= lastSeq;
    }

    public boolean isLoading() {
        return loading;
    }

    /** Whether a seq lies within the loaded range, even if the filter hides its message. */
    boolean covers(long seq) {
        return seq > low && seq <= high;
    }

    /** Empties the window, places it just after {@code seq}, and sets its filter. */
    void moveTo(long seq, MessageFilter wanted) {
        generation.incrementAndGet();
        filter = wanted;
        messages.clear();
        low = Math.min(seq, lastSeq);
        high = low;
        loading = false;
    }

    void setLastSeq(long seq) {
        lastSeq = seq;
    }

    /**
     * Appends newly written messages if the window reaches the end of the room. A full window takes them only while the
     * view is {@code following} the newest message, and then drops its oldest.
     */
    void addArrivals(List<TaggedMessage> arrivals, boolean following) {
        boolean adjoins = isAtEnd() && (following || messages.size() < MAX_MESSAGES);
        lastSeq = Math.max(
                lastSeq, arrivals.stream().mapToLong(TaggedMessage::seq).max().orElse(0));
        if (adjoins) {
            arrivals.stream()
                    .filter(tagged -> tagged.seq() > high && filter.wanted().test(tagged.message()))
                    .forEach(messages::add);
            high = lastSeq;
            if (following) {
                dropOldest();
            }
        }
    }

    /** Starts to load the messages before the window, unless there are none or a load is under way. */
    void loadOlder() {
        if (isAtStart()) {
            return;
        }
        long edge = low;
        load((wanted, cancelled) -> loader.upTo(edge, LOAD_SIZE, wanted, cancelled), older -> {
            // New arrivals may have pushed the oldest messages out in the meantime, which would leave a gap.
            if (low == edge) {
                prepend(older);
            }
        });
    }

    private void prepend(MessageRange older) {
        messages.addAll(0, older.messages());
        low = older.low();
        while (isOverfull() && messages.size() > older.messages().size() + 1) {
            TaggedMessage dropped = messages.remove(messages.size() - 1);
            high = dropped.seq() - 1;
        }
    }

    /** Starts to load the messages after the window, unless there are none or a load is under way. */
    void loadNewer() {
        long edge = high;
        long end = lastSeq;
        if (!isAtEnd()) {
            load((wanted, cancelled) -> loader.after(edge, end, LOAD_SIZE, wanted, cancelled), newer -> {
                messages.addAll(newer.messages());
                high = newer.high();
                dropOldest();
            });
        }
    }

    private void dropOldest() {
        while (isOverfull() && messages.size() > 2) {
            low = messages.remove(0).seq();
        }
    }

    private boolean isOverfull() {
        return messages.size() > MAX_MESSAGES || totalChars() > MAX_CHARS;
    }

    private long totalChars() {
        return messages.stream()
                .mapToLong(tagged -> tagged.message().body().length())
                .sum();
    }

    /**
     * Runs one load at a time. A failed load leaves the window marked as loading, so that it is not retried in a loop,
     * until {@link #cancelLoad} is called.
     */
    private void load(
            BiFunction<Predicate<Message>, BooleanSupplier, MessageRange> read, Consumer<MessageRange> onLoaded) {
        if (loading) {
            return;
        }
        loading = true;
        int requestGeneration = generation.get();
        Predicate<Message> wanted = filter.wanted();
        tasks.run(() -> read.apply(wanted, () -> generation.get() != requestGeneration), range -> {
            if (generation.get() == requestGeneration) {
                loading = false;
                onLoaded.accept(range);
            }
        });
    }

    /** Abandons the load that is under way or has failed, so that another can start. */
    void cancelLoad() {
        generation.incrementAndGet();
        loading = false;
    }
}
