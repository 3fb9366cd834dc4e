package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.StreamMarker;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.model.UiTaskQueue;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.terminal.Size;
import dev.roomyx.terminal.Style;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where the reader is in the stream: the filter, the search, the jumps, and what they have not read. */
public final class StreamNavigator {
    private final MessageLoader archive;
    private final UiTaskQueue tasks;
    private final RoomViewState facts;
    private final Consumer<String> notices;
    private final MessageWindow window;
    private final Viewport viewport;
    private final MessageLayout layout;
    private @Nullable MessageSearch search;
    private boolean revealMatch;
    private int selected;
    private int columns;
    private long unread;
    private long unreadAfter = -1;
    private final AtomicInteger jumps = new AtomicInteger();

    public StreamNavigator(
            MessageLoader archive, UiTaskQueue tasks, RoomViewState facts, Clock clock, Consumer<String> notices) {
        this.archive = archive;
        this.tasks = tasks;
        this.facts = facts;
        this.notices = notices;
        this.window = new MessageWindow(archive, tasks);
        this.viewport = new Viewport(window);
        this.layout = new MessageLayout(clock);
    }

    public MessageWindow window() {
        return window;
    }

    public Viewport viewport() {
        return viewport;
    }

    public @Nullable MessageSearch search() {
        return search;
    }

    public int selected() {
        return selected;
    }

    public long unread() {
        return unread;
    }

    public void layOut(Size stream) {
        List<StreamMarker> markers = facts.markers();
        if (viewport.isFollowing()) {
            unread = 0;
        }
        if (unreadAfter >= 0) {
            markers.add(new StreamMarker(unreadAfter, "new messages", Style.NOTICE));
        }
        viewport.settle(
                layout.rows(window, markers, facts.roster(), stream.columns()),
                stream.rows(),
                stream.columns() != columns);
        columns = stream.columns();
        if (revealMatch && search != null && window.covers(viewport.current())) {
            viewport.reveal(search.pattern());
            revealMatch = false;
        }
    }

    /** The room now ends at {@code lastSeq}, and what lies before may have changed. */
    public void restart(long lastSeq) {
        long before = window.lastSeq();
        window.endAt(lastSeq);
        window.retry();
        if (lastSeq < before) {
            archive.forget();
            window.moveTo(lastSeq, window.filter());
        }
        if (viewport.isFollowing() || lastSeq < before) {
            viewport.follow();
        } else {
            countUnread(before, lastSeq - before);
        }
    }

    public void arrive(List<TaggedMessage> posts) {
        List<TaggedMessage> wanted = posts.stream()
                .filter(post -> window.filter().wanted().test(post.message()))
                .toList();
        if (!viewport.isFollowing()) {
            countUnread(window.lastSeq(), wanted.size());
        }
        for (TaggedMessage post : wanted) {
            if (search != null) {
                search.offer(post, facts.roster());
            }
        }
        window.arrive(posts, viewport.isFollowing());
    }

    private void countUnread(long after, long count) {
        if (unread == 0 && count > 0) {
            unreadAfter = after;
        }
        unread += count;
    }

    public void select(int step) {
        selected = facts.roster().size() == 0
                ? 0
                : Math.floorMod(selected + step, facts.roster().size());
    }

    public void filterBySelection() {
        if (facts.roster().size() > 0) {
            filter(
                    MessageFilter.person(
                            facts.roster()
                                    .people()
                                    .get(Math.min(selected, facts.roster().size() - 1)),
                            facts.roster()),
                    0);
        }
    }

    public void toggleThread() {
        long seq = viewport.current();
        long lastSeq = window.lastSeq();
        if (window.filter().label().startsWith("thread")) {
            filter(MessageFilter.NONE, seq);
        } else if (seq > 0) {
            tasks.run(
                    () -> MessageFilter.thread(Math.min(seq, lastSeq), archive, lastSeq),
                    thread -> filter(thread, seq));
        }
    }

    /** Clears the search if there is one, else the filter, else the unread line. */
    public void clear() {
        if (search != null) {
            search("");
        } else if (window.filter().isOn()) {
            filter(MessageFilter.NONE, viewport.isFollowing() ? 0 : viewport.current());
        } else {
            unreadAfter = -1;
        }
    }

    /** Applies a filter and shows the message {@code seq}, or for 0 the newest. */
    private void filter(MessageFilter filter, long seq) {
        window.moveTo(seq == 0 ? window.lastSeq() : seq - 1, filter);
        if (seq == 0) {
            viewport.follow();
        } else {
            viewport.show(seq);
        }
        search(search == null ? "" : search.query(), 1);
    }

    public void search(String query) {
        search(query, viewport.firstVisible());
    }

    private void search(String query, long from) {
        if (search != null) {
            search.cancel();
        }
        MessageSearch started = query.isEmpty() ? null : new MessageSearch(query);
        search = started;
        if (started != null) {
            started.start(
                    window, from, facts.roster(), archive, tasks, seq -> showMatch(started.isCancelled() ? null : seq));
        }
    }

    public void nextMatch(boolean forward) {
        if (search != null) {
            showMatch(search.step(viewport.current(), forward));
        }
    }

    private void showMatch(@Nullable Long seq) {
        if (seq != null) {
            viewport.show(seq);
            revealMatch = true;
        }
    }

    /** Goes to the next or previous owner command, pitch or challenge. */
    public void jump(boolean forward) {
        long from = viewport.current() + (viewport.isFollowing() && !forward ? 1 : 0);
        long lastSeq = window.lastSeq();
        jumps.incrementAndGet();
        int asked = jumps.get();
        Predicate<Message> wanted = window.filter()
                .wanted()
                .and(message -> message.command() != null || message.is(Kind.PITCH) || message.is(Kind.CHALLENGE));
        tasks.run(
                () -> forward
                        ? archive.after(from, lastSeq, 1, wanted, () -> jumps.get() != asked)
                        : archive.upTo(Math.max(0, from - 1), 1, wanted, () -> jumps.get() != asked),
                found -> {
                    if (jumps.get() == asked && found.posts().isEmpty()) {
                        notices.accept("No " + (forward ? "later" : "earlier") + " owner command, pitch or challenge.");
                    } else if (jumps.get() == asked) {
                        viewport.show(
                                found.posts().get(found.posts().size() - 1).seq());
                    }
                });
    }

    public void stop() {
        search("");
        jumps.incrementAndGet();
        window.retry();
    }
}
