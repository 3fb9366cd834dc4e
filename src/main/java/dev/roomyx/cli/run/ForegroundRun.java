package dev.roomyx.cli.run;

import dev.roomyx.client.RoomScene;
import dev.roomyx.client.TerminalClient;
import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Screen;
import dev.roomyx.debate.StopReason;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.CloseStack;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Futures;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.room.BackgroundRoomServer;
import dev.roomyx.room.RoomServer;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.PreparedRun;
import dev.roomyx.run.RunTask;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A run that a command holds, with the room's server beside it, and with its progress or the terminal UI. */
final class ForegroundRun implements AutoCloseable {

    /** Nobody could connect to a shorter run, so that is spared a server's start. */
    private static final Duration SERVER_DELAY = Duration.ofSeconds(1);

    private final CommandEnvironment environment;
    private final HttpOptions options;
    private final ProgressPrinter.Display display;
    private final PreparedRun prepared;
    private final ProgressPrinter progress;
    private final CloseStack resources = new CloseStack();
    private final StopSignal stop = new StopSignal();
    private final @Nullable BackgroundRoomServer server;
    private final ActiveRun run;

    /** Takes the room, and calls no seat yet. */
    ForegroundRun(
            CommandEnvironment environment,
            RoomService rooms,
            PreparedRun prepared,
            HttpOptions options,
            ProgressPrinter.Display display) {
        this.environment = environment;
        this.options = options;
        this.display = display;
        this.prepared = prepared;
        resources.add(stop::close);
        try {
            this.progress = new ProgressPrinter(environment, room(), display, prepared.limits());
            this.server = reserveServer(rooms);
            this.run = prepared.attach(progress);
            resources.add(run::close);
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    /** A follow-up does without a server if the room has one, such as that of the terminal UI in which it was typed. */
    private @Nullable BackgroundRoomServer reserveServer(RoomService rooms) {
        if (prepared.task() == RunTask.REPLY
                && OsLock.isHeld(SidecarFile.SERVE.of(room().log().path()))) {
            return null;
        }
        BackgroundRoomServer reserved = new BackgroundRoomServer(rooms, room());
        resources.add(reserved::close);
        return reserved;
    }

    Room room() {
        return prepared.room();
    }

    /** Returns the number of rounds up to which the room goes on. */
    long maxRounds() {
        return prepared.limits().rounds();
    }

    /** Holds the run until it stops or the process gets a signal, and then gives the room up. */
    StopReason hold() {
        try (resources) {
            CompletableFuture<RoomServer> listening = serve();
            StopReason reason = display.terminalUi() ? watch() : run.run(stop::isRaised);
            if (!display.onStderr()) {
                // Scripts read the server's address from the first line of stdout.
                Futures.join(listening);
            }
            return reason;
        }
    }

    private CompletableFuture<RoomServer> serve() {
        if (server == null) {
            return CompletableFuture.failedFuture(new RoomyxException("The room is served by another process."));
        }

        boolean isAwaited = options.port() != 0 || !display.onStderr();
        CompletableFuture<RoomServer> listening =
                server.startAfter(isAwaited ? Duration.ZERO : SERVER_DELAY, options, progress::announce);
        if (options.port() != 0 || !HttpOptions.isLoopback(options.host())) {
            // The address may be taken, and then no model should have been paid.
            Futures.join(listening);
        }
        return listening;
    }

    /**
     * Shows the terminal UI while the run goes on beside it, and after its end until the viewer quits. If the viewer leaves the
     * run running, progress is printed.
     */
    private StopReason watch() {
        RoomConnection connection = RoomConnection.toRoom(room(), new LocalRooms(environment));
        AtomicBoolean stopped = new AtomicBoolean();
        CompletableFuture<StopReason> end = CompletableFuture.supplyAsync(
                () -> run.run(() -> stopped.get() || stop.isRaised()), task -> DaemonThreads.start("run", task));
        try (Screen screen = Screen.open(environment);
                RoomScene scene = TerminalClient.openScene(environment, connection)) {
            scene.askBeforeQuitting(() -> !end.isDone(), () -> stopped.set(true));
            if (!screen.show(scene, () -> stop.isRaised() || end.isCompletedExceptionally())) {
                stopped.set(true);
            }
        } catch (RoomyxException terminalFailure) {
            environment.note(terminalFailure.getMessage());
        }
        progress.unmute();
        if (end.isDone() && room().log().hasDispatcher()) {
            environment.note(
                    "The seats are still replying. `roomyx client --room " + room().id() + "` shows what they say.");
        }
        return Futures.join(end);
    }

    @Override
    public void close() {
        resources.close();
    }
}
