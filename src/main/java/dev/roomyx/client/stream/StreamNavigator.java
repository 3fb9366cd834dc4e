package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.MessageLoader.MessageRange;
import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.StreamMarker;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.model.UiTaskQueue;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves the user through the stream of messages. It owns the filter, the search, the selected person and the count of
 * unread messages. Only the screen's thread uses it.
 */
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
    /** The seq after which the "new messages" marker is shown, or -1 for none. */
    private long unreadAfter = -1;
    /** Goes up with each jump, which cancels the search for the target of the one before. */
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

    /** The current search, or {@code null} if there is none. */
    public @Nullable MessageSearch search() {
        return search;
    }

    /** The index in the roster of the selected person. */
    public int selected() {
        return selected;
    }

    /** How many messages have arrived since the user scrolled away from the newest. */
    public long unread() {
        return unread;
    }

    /** Lays the loaded messages out for a stream of this size. Call it after every change, before drawing. */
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

    /**
     * Adjusts to a new connection, on which the room ends at {@code lastSeq}. If the log has become shorter, what was
     * loaded is dropped and the view moves to the end.
     */
    public void restart(long lastSeq) {
        long before = window.lastSeq();
        window.setLastSeq(lastSeq);
        window.cancelLoad();
        boolean logShrank = lastSeq < before;
        if (logShrank) {
            loader.clearCache();
            window.moveTo(lastSeq, window.filter());
        }
        if (viewport.isFollowing() || logShrank) {
            viewport.follow();
        } else {
            countUnread(before, lastSeq - before);
        }
    }

    /** Adds newly written messages to the window, the search and the unread count. */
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

    /** Moves the selection through the roster by {@code step}, wrapping around. */
    public void select(int step) {
        int people = viewState.roster().size();
        selected = people == 0 ? 0 : Math.floorMod(selected + step, people);
    }

    /** Shows only the messages of the selected person. */
    public void filterBySelection() {
        Roster roster = viewState.roster();
        if (roster.size() > 0) {
            Person person = roster.people().get(Math.min(selected, roster.size() - 1));
            filter(MessageFilter.person(person, roster), 0);
        }
    }

    /** Shows only the thread of the current message, or all messages again if a thread is being shown. */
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
        if (seq == 0) {
            window.moveTo(window.lastSeq(), filter);
            viewport.follow();
        } else {
            window.moveTo(seq - 1, filter);
            viewport.show(seq);
        }
        if (search != null) {
            search(search.query(), 1);
        }
    }

    /** Starts a search from the first message in view, in place of any other. An empty query only clears it. */
    public void search(String query) {
        search(query, viewport.firstVisible());
    }

    private void search(String query, long from) {
        if (search != null) {
            search.cancel();
            search = null;
        }
        if (query.isEmpty()) {
            return;
        }
        MessageSearch started = new MessageSearch(query);
        search = started;
        started.start(window, from, viewState.roster(), loader, tasks, seq -> {
            if (!started.isCancelled()) {
                showMatch(seq);
            }
        });
    }

    /** Goes to the next or previous match of the current search, wrapping around. */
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
        // While following, the newest message is itself a possible target of a jump back.
        long from = viewport.isFollowing() && !forward ? viewport.current() + 1 : viewport.current();
        long lastSeq = window.lastSeq();
        int generation = jumpGeneration.incrementAndGet();
        BooleanSupplier cancelled = () -> jumpGeneration.get() != generation;
        Predicate<Message> wanted = window.filter().wanted().and(StreamNavigator::isJumpTarget);
        Supplier<MessageRange> findTarget = forward
                ? () -> loader.after(from, lastSeq, 1, wanted, cancelled)
                : () -> loader.upTo(Math.max(0, from - 1), 1, wanted, cancelled);
        tasks.run(findTarget, found -> {
            if (!cancelled.getAsBoolean()) {
                finishJump(found.messages(), forward);
            }
        });
    }

    private static boolean isJumpTarget(Message message) {
        return message.command() != null || message.is(Kind.PITCH) || message.is(Kind.CHALLENGE);
    }

    private void finishJump(List<TaggedMessage> found, boolean forward) {
        if (found.isEmpty()) {
            notices.accept("No " + (forward ? "later" : "earlier") + " owner command, pitch or challenge.");
        } else {
            viewport.show(found.get(found.size() - 1).seq());
        }
    }

    /** Cancels the search, jump and load that are running in the background. */
    public void stop() {
        search("");
        jumpGeneration.incrementAndGet();
        window.cancelLoad();
    }
}
