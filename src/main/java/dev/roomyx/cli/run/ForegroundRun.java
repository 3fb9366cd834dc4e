package dev.roomyx.cli.run;

import dev.roomyx.client.RoomScene;
import dev.roomyx.client.TerminalClient;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Screen;
import dev.roomyx.debate.StopReason;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Futures;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.room.BackgroundRoomServer;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Holds a room's run in this process, with its server, and with its progress or the terminal UI. */
final class ForegroundRun {

    private final CommandEnvironment environment;
    private final RoomService rooms;

    ForegroundRun(CommandEnvironment environment, RoomService rooms) {
        this.environment = environment;
        this.rooms = rooms;
    }

    /**
     * Serves the room and holds its debate, until that stops or the process gets a signal.
     *
     * @param whenAttached runs once this process has the room, and before any seat is called
     */
    StopReason hold(
            Room room,
            ActiveRun.Setup setup,
            HttpOptions options,
            ProgressPrinter.Display display,
            Runnable whenAttached) {
        try (StopSignal stop = new StopSignal();
                BackgroundRoomServer server = new BackgroundRoomServer(rooms, room)) {
            ProgressPrinter progress = new ProgressPrinter(environment, room, server, display, setup.limits());
            try (ActiveRun debate = ActiveRun.open(room, setup, progress)) {
                whenAttached.run();
                server.start(options, progress::announce);
                if (options.port() != 0) {
                    // The port may be taken, and then no model should have been paid.
                    server.await();
                }
                Supplier<RoomConnection> connection =
                        () -> RoomConnection.toServer(server.await().url(), options.token(), room.workspace());
                StopReason reason =
                        display.terminalUi() ? watch(debate, connection, stop, progress) : debate.run(stop::isRaised);
                server.await();
                return reason;
            }
        }
    }

    /** Shows the terminal UI while the run goes on beside it. If the viewer leaves the run running, progress is printed. */
    private StopReason watch(
            ActiveRun run, Supplier<RoomConnection> server, StopSignal stop, ProgressPrinter progress) {
        AtomicBoolean stopped = new AtomicBoolean();
        CompletableFuture<StopReason> end = CompletableFuture.supplyAsync(
                () -> run.run(() -> stopped.get() || stop.isRaised()), task -> DaemonThreads.start("run", task));
        RoomConnection link;
        try {
            link = server.get();
        } catch (RuntimeException serverFailure) {
            stopped.set(true);
            Futures.join(end);
            throw serverFailure;
        }
        try (Screen screen = Screen.open(environment);
                RoomScene scene = TerminalClient.openScene(environment, link)) {
            scene.askBeforeQuitting(() -> !end.isDone(), () -> stopped.set(true));
            if (!screen.show(scene, () -> stop.isRaised() || end.isCompletedExceptionally())) {
                stopped.set(true);
            }
        } catch (RoomyxException terminalFailure) {
            environment.note(terminalFailure.getMessage());
        }
        progress.unmute();
        return Futures.join(end);
    }
}
