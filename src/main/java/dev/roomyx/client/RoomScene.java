package dev.roomyx.client;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.client.model.OwnerCommandSender;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.model.RoomPoller;
import dev.roomyx.client.model.RoomViewState;
import dev.roomyx.client.model.RoomViewState.ConnectionState;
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

    private final RoomConnection connection;
    private final Path exportDirectory;
    private final Clock clock;
    private final MessageLoader loader;
    private final UiTaskQueue tasks;
    private final RoomViewState viewState = new RoomViewState();
    private final StreamNavigator navigator;
    private final RoomPoller poller;
    private final ScoreboardLoader scoreboardLoader;
    private final OwnerCommandSender commandSender;
    private Size size = new Size(80, 24);
    private @Nullable InputMode mode;
    private String notice = "";
    private Instant noticeUntil = Instant.MIN;
    private long drawnSecond;
    private boolean changed;
    private Supplier<@Nullable InputMode> quitPrompt = () -> null;
    private boolean done;

    RoomScene(RoomConnection connection, Path exportDirectory, Clock clock, Executor background) {
        this.connection = connection;
        this.exportDirectory = exportDirectory;
        this.clock = clock;
        this.loader = new MessageLoader(connection);
        this.tasks = new UiTaskQueue(background, this::showFailure);
        this.navigator = new StreamNavigator(loader, tasks, viewState, clock, this::notice);
        this.poller = new RoomPoller(connection, loader, tasks, this);
        this.scoreboardLoader = new ScoreboardLoader(() -> ScoreboardModel.fetch(connection, loader), tasks, viewState);
        this.commandSender = new OwnerCommandSender(connection, tasks, viewState, clock, this::notice);
    }

    /** Starts to follow the room. Exports go into the directory {@code exportDirectory}. */
    public static RoomScene open(RoomConnection connection, Path exportDirectory, Clock clock) {
        Executor background = task -> DaemonThreads.start("client", task);
        RoomScene scene = new RoomScene(connection, exportDirectory, clock, background);
        background.execute(scene.poller::run);
        return scene;
    }

    @Override
    public void connected(RoomStatus status, long lastSeq) {
        ConnectionState before = viewState.connectionState();
        viewState.setStatus(status);
        viewState.setConnectionState(connection.isLive() ? ConnectionState.CONNECTED : ConnectionState.CLOSED);
        navigator.restart(lastSeq);
        scoreboardLoader.invalidate();
        if (before == ConnectionState.DISCONNECTED) {
            viewState.addMarker(lastSeq, "connected");
        }
        if (!connection.isLive()) {
            viewport().show(1);
        }
        tasks.run(
                () -> Optional.ofNullable(lastSeq == 0 ? null : loader.preview(lastSeq)),
                newest -> newest.ifPresent(message -> viewState.setLastArrivalFrom(message, viewState.lastArrival())));
    }

    @Override
    public void arrived(RoomStatus status, List<TaggedMessage> messages, List<OwnerCommand> pending) {
        viewState.setStatus(status);
        viewState.setPendingCommands(pending);
        navigator.addArrivals(messages);
        messages.forEach(tagged -> viewState.setLastArrivalFrom(tagged.message(), clock.instant()));
        if (!messages.isEmpty()) {
            scoreboardLoader.invalidate();
        }
    }

    @Override
    public void disconnected(String reason) {
        if (viewState.connectionState() != ConnectionState.DISCONNECTED) {
            viewState.setConnectionState(ConnectionState.DISCONNECTED);
            viewState.addMarker(navigator.window().lastSeq(), "disconnected: " + reason);
        }
    }

    private void showFailure(String reason) {
        if (viewState.connectionState() != ConnectionState.DISCONNECTED) {
            viewState.addMarker(navigator.window().lastSeq(), reason);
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
            navigator.layOut(RoomView.streamSize(size, viewState));
            scoreboardLoader.refresh(mode != null, navigator.window().lastSeq());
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
            } else if (!commandSender.isSending()) {
                mode.press(key);
            }
        } catch (RoomyxException e) {
            notice(e.getMessage());
        }
    }

    void select(int step) {
        navigator.select(step);
        if (!RoomView.hasSidebar(size) && viewState.roster().size() > 0) {
            notice("> " + viewState.roster().people().get(navigator.selected()).name()
                    + "  (Enter: only their messages)");
        }
    }

    void showScoreboard() {
        enter(new Overlay(
                this,
                "v",
                width -> scoreboardLoader.isLoading()
                                && viewState.scoreboard().candidates().isEmpty()
                        ? List.of(Line.of("Counting…", Style.MUTED))
                        : Scoreboard.draw(viewState, width)));
    }

    void steer() {
        if (!connection.isLive()) {
            throw new RoomyxException("This room is read-only: it takes no owner command.");
        }
        enter(new SteerMenu(this));
    }

    /** Posts an order. Its prompt stays open, with its text, unless the order is taken. */
    void send(Order order, InputMode prompt) {
        commandSender.send(order, () -> leave(prompt));
    }

    void export() {
        MessageFilter filter = navigator.window().filter();
        long lastSeq = navigator.window().lastSeq();
        Roster roster = viewState.roster();
        notice("Exporting…");
        tasks.run(
                () -> TranscriptExport.write(exportDirectory, loader, filter, lastSeq, roster),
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

    RoomViewState viewState() {
        return viewState;
    }

    StreamNavigator navigator() {
        return navigator;
    }

    Viewport viewport() {
        return navigator.viewport();
    }

    RoomPoller poller() {
        return poller;
    }

    boolean isLive() {
        return connection.isLive();
    }

    Size bodySize() {
        return RoomView.bodySize(size, viewState);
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
        poller.stop();
        navigator.stop();
        connection.close();
    }
}
