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
    private final MessageLoader loader;
    private final UiTaskQueue tasks;
    private final RoomViewState viewState;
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
    private final AtomicInteger jumpGeneration = new AtomicInteger();

    public StreamNavigator(
            MessageLoader loader, UiTaskQueue tasks, RoomViewState viewState, Clock clock, Consumer<String> notices) {
        this.loader = loader;
        this.tasks = tasks;
        this.viewState = viewState;
        this.notices = notices;
        this.window = new MessageWindow(loader, tasks);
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
        List<StreamMarker> markers = viewState.markers();
        if (viewport.isFollowing()) {
            unread = 0;
        }
        if (unreadAfter >= 0) {
            markers.add(new StreamMarker(unreadAfter, "new messages", Style.NOTICE));
        }
        viewport.setRows(
                layout.rows(window, markers, viewState.roster(), stream.columns()),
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
        window.setLastSeq(lastSeq);
        window.cancelLoad();
        if (lastSeq < before) {
            loader.clearCache();
            window.moveTo(lastSeq, window.filter());
        }
        if (viewport.isFollowing() || lastSeq < before) {
            viewport.follow();
        } else {
            countUnread(before, lastSeq - before);
        }
    }

    public void addArrivals(List<TaggedMessage> messages) {
        List<TaggedMessage> wanted = messages.stream()
                .filter(tagged -> window.filter().wanted().test(tagged.message()))
                .toList();
        if (!viewport.isFollowing()) {
            countUnread(window.lastSeq(), wanted.size());
        }
        for (TaggedMessage tagged : wanted) {
            if (search != null) {
                search.addIfMatches(tagged, viewState.roster());
            }
        }
        window.addArrivals(messages, viewport.isFollowing());
    }

    private void countUnread(long after, long count) {
        if (unread == 0 && count > 0) {
            unreadAfter = after;
        }
        unread += count;
    }

    public void select(int step) {
        selected = viewState.roster().size() == 0
                ? 0
                : Math.floorMod(selected + step, viewState.roster().size());
    }

    public void filterBySelection() {
        if (viewState.roster().size() > 0) {
            filter(
                    MessageFilter.person(
                            viewState
                                    .roster()
                                    .people()
                                    .get(Math.min(selected, viewState.roster().size() - 1)),
                            viewState.roster()),
                    0);
        }
    }

    public void toggleThread() {
        long seq = viewport.current();
        long lastSeq = window.lastSeq();
        if (window.filter().type() == MessageFilter.Type.THREAD) {
            filter(MessageFilter.NONE, seq);
        } else if (seq > 0) {
            tasks.run(
                    () -> MessageFilter.thread(Math.min(seq, lastSeq), loader, lastSeq), thread -> filter(thread, seq));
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
                    window,
                    from,
                    viewState.roster(),
                    loader,
                    tasks,
                    seq -> showMatch(started.isCancelled() ? null : seq));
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
        jumpGeneration.incrementAndGet();
        int asked = jumpGeneration.get();
        Predicate<Message> wanted = window.filter()
                .wanted()
                .and(message -> message.command() != null || message.is(Kind.PITCH) || message.is(Kind.CHALLENGE));
        tasks.run(
                () -> forward
                        ? loader.after(from, lastSeq, 1, wanted, () -> jumpGeneration.get() != asked)
                        : loader.upTo(Math.max(0, from - 1), 1, wanted, () -> jumpGeneration.get() != asked),
                found -> {
                    if (jumpGeneration.get() == asked && found.messages().isEmpty()) {
                        notices.accept("No " + (forward ? "later" : "earlier") + " owner command, pitch or challenge.");
                    } else if (jumpGeneration.get() == asked) {
                        viewport.show(found.messages()
                                .get(found.messages().size() - 1)
                                .seq());
                    }
                });
    }

    public void stop() {
        search("");
        jumpGeneration.incrementAndGet();
        window.cancelLoad();
    }
}
