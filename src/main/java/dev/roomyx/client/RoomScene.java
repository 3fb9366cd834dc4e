package dev.roomyx.client;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.OwnerCommandSender;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.model.RoomPoller;
import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.Connection;
import dev.roomyx.client.model.ScoreboardLoader;
import dev.roomyx.client.model.ScoreboardModel;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.model.UiTaskQueue;
import dev.roomyx.client.stream.MessageFilter;
import dev.roomyx.client.stream.StreamNavigator;
import dev.roomyx.client.stream.TranscriptExport;
import dev.roomyx.client.stream.Viewport;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.terminal.Key;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Scene;
import dev.roomyx.terminal.Size;
import dev.roomyx.terminal.Style;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One room on the screen. It routes keys and news to the model; {@link RoomView} draws that. */
public final class RoomScene implements Scene, RoomPoller.Listener, AutoCloseable {
    private static final Duration NOTICE_TIME = Duration.ofSeconds(5);

    private final RoomConnection link;
    private final Path exports;
    private final Clock clock;
    private final MessageLoader archive;
    private final UiTaskQueue tasks;
    private final RoomViewState facts = new RoomViewState();
    private final StreamNavigator reading;
    private final RoomPoller follower;
    private final ScoreboardLoader board;
    private final OwnerCommandSender outbox;
    private Size size = new Size(80, 24);
    private @Nullable InputMode mode;
    private String notice = "";
    private Instant noticeUntil = Instant.MIN;
    private long drawnSecond;
    private boolean changed;
    private Supplier<@Nullable InputMode> quitPrompt = () -> null;
    private boolean done;

    RoomScene(RoomConnection link, Path exports, Clock clock, Executor background) {
        this.link = link;
        this.exports = exports;
        this.clock = clock;
        this.archive = new MessageLoader(link);
        this.tasks = new UiTaskQueue(background, this::noteFailure);
        this.reading = new StreamNavigator(archive, tasks, facts, clock, this::notice);
        this.follower = new RoomPoller(link, archive, tasks, this);
        this.board = new ScoreboardLoader(() -> ScoreboardModel.fetch(link, archive), tasks, facts);
        this.outbox = new OwnerCommandSender(link, tasks, facts, clock, this::notice);
    }

    /** Starts to follow the room. Exports go into the directory {@code exports}. */
    public static RoomScene open(RoomConnection link, Path exports, Clock clock) {
        Executor background = task -> DaemonThreads.start("client", task);
        RoomScene scene = new RoomScene(link, exports, clock, background);
        background.execute(scene.follower::run);
        return scene;
    }

    @Override
    public void connected(RoomStatus status, long lastSeq) {
        Connection before = facts.connection();
        facts.know(status);
        facts.know(link.isLive() ? Connection.CONNECTED : Connection.CLOSED);
        reading.restart(lastSeq);
        board.invalidate();
        if (before == Connection.DISCONNECTED) {
            facts.note(lastSeq, "connected");
        }
        if (!link.isLive()) {
            viewport().show(1);
        }
        tasks.run(
                () -> Optional.ofNullable(lastSeq == 0 ? null : archive.opening(lastSeq)),
                newest -> newest.ifPresent(message -> facts.knowNewest(message, facts.lastArrival())));
    }

    @Override
    public void arrived(RoomStatus status, List<TaggedMessage> posts, List<OwnerCommand> pending) {
        facts.know(status);
        facts.knowPending(pending);
        reading.arrive(posts);
        posts.forEach(post -> facts.knowNewest(post.message(), clock.instant()));
        if (!posts.isEmpty()) {
            board.invalidate();
        }
    }

    @Override
    public void disconnected(String reason) {
        if (facts.connection() != Connection.DISCONNECTED) {
            facts.know(Connection.DISCONNECTED);
            facts.note(reading.window().lastSeq(), "disconnected: " + reason);
        }
    }

    private void noteFailure(String reason) {
        if (facts.connection() != Connection.DISCONNECTED) {
            facts.note(reading.window().lastSeq(), reason);
        }
        notice(reason);
    }

    @Override
    public boolean update(Size now) {
        changed |= tasks.drain() || !now.equals(size);
        boolean redraw = changed || clock.instant().getEpochSecond() != drawnSecond;
        size = now;
        drawnSecond = clock.instant().getEpochSecond();
        if (changed) {
            reading.layOut(RoomView.streamSize(size, facts));
            board.refresh(mode != null, reading.window().lastSeq());
        }
        changed = false;
        return redraw;
    }

    @Override
    public void press(Key key) {
        changed = true;
        notice = "";
        try {
            if (mode == null || (key.is("Ctrl-C") && !(mode instanceof QuitPrompt))) {
                KeyBinding.perform(key, this);
            } else if (!outbox.isSending()) {
                mode.press(key);
            }
        } catch (RoomyxException e) {
            notice(e.getMessage());
        }
    }

    void select(int step) {
        reading.select(step);
        if (!RoomView.hasSidebar(size) && facts.roster().size() > 0) {
            notice("> " + facts.roster().people().get(reading.selected()).name() + "  (Enter: only their messages)");
        }
    }

    void showScoreboard() {
        enter(new Overlay(
                this,
                "v",
                width -> board.isLoading() && facts.board().candidates().isEmpty()
                        ? List.of(Line.of("Counting…", Style.MUTED))
                        : Scoreboard.draw(facts, width)));
    }

    void steer() {
        if (!link.isLive()) {
            throw new RoomyxException("This room is read-only: it takes no owner command.");
        }
        enter(new SteerMenu(this));
    }

    /** Posts an order. Its prompt stays open, with its text, unless the order is taken. */
    void send(Order order, InputMode prompt) {
        outbox.send(order, () -> leave(prompt));
    }

    void export() {
        MessageFilter filter = reading.window().filter();
        long lastSeq = reading.window().lastSeq();
        Roster roster = facts.roster();
        notice("Exporting…");
        tasks.run(
                () -> TranscriptExport.write(exports, archive, filter, lastSeq, roster),
                file -> notice("Exported to " + file.getFileName()),
                this::notice);
    }

    /** Shows a sentence until the next key, or for a few seconds. */
    void notice(String text) {
        notice = text;
        noticeUntil = clock.instant().plus(NOTICE_TIME);
    }

    String currentNotice() {
        return mode != null || clock.instant().isBefore(noticeUntil) ? notice : "";
    }

    void enter(InputMode next) {
        mode = next;
    }

    void leave(InputMode finished) {
        if (finished.equals(mode)) {
            mode = null;
        }
    }

    /** While {@code running} holds, quitting asks whether to call {@code stop}. */
    public void askBeforeQuitting(BooleanSupplier running, Runnable stop) {
        quitPrompt = () -> running.getAsBoolean() ? new QuitPrompt(this, stop) : null;
    }

    void quit() {
        mode = quitPrompt.get();
        done = mode == null;
    }

    void exit() {
        done = true;
    }

    @Nullable
    InputMode mode() {
        return mode;
    }

    RoomViewState facts() {
        return facts;
    }

    StreamNavigator reading() {
        return reading;
    }

    Viewport viewport() {
        return reading.viewport();
    }

    RoomPoller follower() {
        return follower;
    }

    boolean isLive() {
        return link.isLive();
    }

    Size bodySize() {
        return RoomView.bodySize(size, facts);
    }

    @Override
    public List<Line> draw(Size now) {
        return new RoomView(this, now, clock.instant()).draw();
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public void close() {
        follower.stop();
        reading.stop();
        link.close();
    }
}
