package dev.roomyx.client;

import dev.roomyx.client.model.EndedRun;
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
import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Scene;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.debate.StopReason;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.query.RoomStatus;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The terminal UI of one room. It passes key presses and the poller's results to the model, which {@link RoomView}
 * draws.
 *
 * <p>It is not thread-safe. Background work hands its results to the screen's thread through a {@link UiTaskQueue},
 * which {@link #update} drains.
 */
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
    private long lastSettlingSeq;
    private boolean done;

    /** The keys that were pressed while a command was being sent. */
    private final Deque<Key> typedAhead = new ArrayDeque<>();

    RoomScene(RoomConnection connection, Path exportDirectory, Clock clock, Executor background) {
        this.connection = connection;
        this.exportDirectory = exportDirectory;
        this.clock = clock;
        this.loader = new MessageLoader(connection);
        this.tasks = new UiTaskQueue(background, this::showFailure);
        this.navigator = new StreamNavigator(loader, tasks, viewState, clock, this::notice);
        this.poller = new RoomPoller(connection, loader, tasks, this);
        this.scoreboardLoader = new ScoreboardLoader(() -> ScoreboardModel.fetch(connection, loader), tasks, viewState);
        this.commandSender =
                new OwnerCommandSender(connection, tasks, viewState, clock, this::notice, this::showFailure);
    }

    /**
     * Creates the scene, and starts to poll the room in the background. Closing the scene stops that, and closes the
     * connection.
     *
     * @param exportDirectory where exported transcripts are written
     * @param clock its zone is the one in which the times of messages are shown
     */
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
        if (lastSeq != 0) {
            loadLastArrival(lastSeq);
        }
    }

    private void loadLastArrival(long lastSeq) {
        tasks.run(
                () -> Optional.ofNullable(loader.preview(lastSeq)),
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
            showAnswerAtTheEnd(messages.get(messages.size() - 1).message());
        }
    }

    @Override
    public void ended(EndedRun run) {
        viewState.setEndedRun(run);
        Optional.ofNullable(run.lastMessage()).ifPresent(this::showAnswerAtTheEnd);
    }

    /** The answer is a run's last screen. It opens once, and does not interrupt someone who is typing. */
    private void showAnswerAtTheEnd(Message newest) {
        boolean settles = newest.marks().stop() != null
                || (newest.records(CommandKind.ACCEPT) && viewState.status().progress() == null);
        boolean endsAFollowUp = StopReason.recordedIn(newest) == StopReason.ANSWERED;
        if (!settles || endsAFollowUp || newest.seq() == lastSettlingSeq) {
            return;
        }
        lastSettlingSeq = newest.seq();
        if (mode == null || mode instanceof Overlay) {
            showAnswer(newest.marks().stop() != null ? newest.body() : "");
        }
    }

    /** Loads the answer in the background, and shows it under a line of introduction, which may be empty. */
    void showAnswer(String introduction) {
        AnswerPage page = new AnswerPage(introduction);
        enter(new Overlay(this, "a", page::draw));
        tasks.run(connection::answer, page::setText, page::setText);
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
    public boolean update(Size newSize) {
        boolean ranCallbacks = tasks.drain();
        if (!commandSender.isSending()) {
            // The command was not taken, and these keys were not meant for its prompt, which is still open.
            typedAhead.clear();
        }
        if (ranCallbacks || !newSize.equals(size)) {
            changed = true;
        }
        size = newSize;
        // Ages such as "5s ago" change every second, even if nothing else does.
        long second = clock.instant().getEpochSecond();
        boolean redraw = changed || second != drawnSecond;
        drawnSecond = second;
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
            } else if (commandSender.isSending()) {
                typedAhead.add(key);
            } else {
                mode.press(key);
            }
        } catch (RoomyxException e) {
            notice(e.getMessage());
        }
    }

    /** Moves the selection in the roster. With no sidebar to show it, a notice names the selected person. */
    void select(int step) {
        navigator.select(step);
        if (!RoomView.hasSidebar(size) && viewState.roster().size() > 0) {
            Person selected = viewState.roster().people().get(navigator.selected());
            notice("> " + selected.name() + "  (Enter: only their messages)");
        }
    }

    void showScoreboard() {
        if (viewState.scoreboard().isReview()) {
            showAnswer("");
            return;
        }
        enter(new Overlay(this, "v", this::drawScoreboard));
    }

    private List<Line> drawScoreboard(int width) {
        if (scoreboardLoader.isLoading() && viewState.scoreboard().candidates().isEmpty()) {
            return List.of(Line.of("Counting…", Style.MUTED));
        }
        return Scoreboard.draw(viewState, width);
    }

    /**
     * Opens the menu of owner commands.
     *
     * @throws RoomyxException if the room is read-only
     */
    void steer() {
        if (!connection.isLive()) {
            throw new RoomyxException("This room is read-only: it takes no owner command.");
        }
        enter(new SteerMenu(this));
    }

    /** Sends an owner command. Its prompt closes once the room accepts it, and otherwise keeps its text. */
    void send(Order order, InputMode prompt) {
        commandSender.send(order, () -> {
            leave(prompt);
            pressTypedAhead();
        });
    }

    private void pressTypedAhead() {
        while (!typedAhead.isEmpty() && !commandSender.isSending()) {
            press(typedAhead.remove());
        }
    }

    /** Writes the messages that pass the current filter to a new file, in the background. */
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

    /** The notice to show, or an empty string. While an input mode is open, a notice does not expire. */
    String currentNotice() {
        return mode != null || clock.instant().isBefore(noticeUntil) ? notice : "";
    }

    /** Opens an input mode, in place of any that is open. */
    void enter(InputMode next) {
        mode = next;
    }

    /** Closes an input mode, unless another has replaced it in the meantime. */
    void leave(InputMode finished) {
        if (finished.equals(mode)) {
            mode = null;
        }
    }

    /** Makes quitting ask whether to call {@code stop} first, for as long as {@code running} returns true. */
    public void askBeforeQuitting(BooleanSupplier running, Runnable stop) {
        quitPrompt = () -> running.getAsBoolean() ? new QuitPrompt(this, stop) : null;
    }

    /** Ends the scene, or asks first if {@link #askBeforeQuitting} says so. */
    void quit() {
        mode = quitPrompt.get();
        done = mode == null;
    }

    /** Ends the scene without asking. */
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
