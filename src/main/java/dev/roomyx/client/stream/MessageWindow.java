package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.MessageLoader.Stretch;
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

/** The few hundred messages around the view. It loads more in the background, and drops those that are far away. */
public final class MessageWindow {
    private static final int LOAD = 100;
    private static final int KEEP = 600;
    private static final long KEEP_CHARS = 16 << 20;

    private final MessageLoader archive;
    private final UiTaskQueue tasks;
    private final List<TaggedMessage> posts = new ArrayList<>();
    private MessageFilter filter = MessageFilter.NONE;
    private long lastSeq;

    /** The window holds every wanted message with a seq above {@code low} and up to {@code high}. */
    private long low;

    private long high;
    private boolean loading;
    private final AtomicInteger generation = new AtomicInteger();

    MessageWindow(MessageLoader archive, UiTaskQueue tasks) {
        this.archive = archive;
        this.tasks = tasks;
    }

    public List<TaggedMessage> posts() {
        return posts;
    }

    public MessageFilter filter() {
        return filter;
    }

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

    boolean covers(long seq) {
        return seq > low && seq <= high;
    }

    /** Empties the window, and places it just after {@code seq}. */
    void moveTo(long seq, MessageFilter wanted) {
        generation.incrementAndGet();
        filter = wanted;
        posts.clear();
        low = Math.min(seq, lastSeq);
        high = low;
        loading = false;
    }

    void endAt(long seq) {
        lastSeq = seq;
    }

    /** Takes new messages in, if the window reaches the end and may move on. */
    void arrive(List<TaggedMessage> news, boolean following) {
        boolean adjoins = isAtEnd() && (following || posts.size() < KEEP);
        lastSeq = Math.max(
                lastSeq, news.stream().mapToLong(TaggedMessage::seq).max().orElse(0));
        if (adjoins) {
            news.stream()
                    .filter(post -> post.seq() > high && filter.wanted().test(post.message()))
                    .forEach(posts::add);
            high = lastSeq;
            if (following) {
                dropOldest();
            }
        }
    }

    void loadOlder() {
        long edge = low;
        if (!isAtStart()) {
            load((wanted, cancelled) -> archive.upTo(edge, LOAD, wanted, cancelled), older -> {
                if (low == edge) {
                    posts.addAll(0, older.posts());
                    low = older.low();
                    while (isOverfull() && posts.size() > older.posts().size() + 1) {
                        high = posts.remove(posts.size() - 1).seq() - 1;
                    }
                }
            });
        }
    }

    void loadNewer() {
        long edge = high;
        long end = lastSeq;
        if (!isAtEnd()) {
            load((wanted, cancelled) -> archive.after(edge, end, LOAD, wanted, cancelled), newer -> {
                posts.addAll(newer.posts());
                high = newer.high();
                dropOldest();
            });
        }
    }

    private void dropOldest() {
        while (isOverfull() && posts.size() > 2) {
            low = posts.remove(0).seq();
        }
    }

    private boolean isOverfull() {
        return posts.size() > KEEP
                || posts.stream()
                                .mapToLong(post -> post.message().body().length())
                                .sum()
                        > KEEP_CHARS;
    }

    /** A failed load leaves the window marked as loading, so that it is not retried in a loop; {@link #retry} lifts that. */
    private void load(BiFunction<Predicate<Message>, BooleanSupplier, Stretch> read, Consumer<Stretch> take) {
        if (loading) {
            return;
        }
        loading = true;
        int asked = generation.get();
        Predicate<Message> wanted = filter.wanted();
        tasks.run(() -> read.apply(wanted, () -> generation.get() != asked), stretch -> {
            if (generation.get() == asked) {
                loading = false;
                take.accept(stretch);
            }
        });
    }

    /** Gives up the load that is under way or has failed. */
    void retry() {
        generation.incrementAndGet();
        loading = false;
    }
}
