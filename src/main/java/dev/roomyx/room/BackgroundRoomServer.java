package dev.roomyx.room;

import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.process.Futures;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.storage.OsLock;
import dev.roomyx.workspace.Workspace;
import dev.roomyx.writer.AttachedWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A room's server that starts beside a run. Starting one takes about a second, which the run's first calls to its models
 * need not wait for.
 */
public final class BackgroundRoomServer implements AutoCloseable {
    private final RoomLog log;
    private final Workspace workspace;
    private final OsLock onlyServer;
    private final CompletableFuture<RoomServer> server = new CompletableFuture<>();
    private boolean started;

    /**
     * Reserves the log, and starts nothing.
     *
     * @throws RoomyxException if another process serves the log
     */
    public BackgroundRoomServer(RoomLog log, Workspace workspace) {
        this.log = log;
        this.workspace = workspace;
        this.onlyServer = RoomServer.becomeTheOnlyServer(log, workspace);
    }

    /**
     * Starts the server on another thread.
     *
     * @param writer gets the owner commands that are posted to the server
     * @param seats says what the room's agents are doing
     * @param whenListening runs on that thread, before {@link #await} returns
     */
    public void start(
            HttpOptions options,
            AttachedWriter writer,
            Supplier<List<SeatStatus>> seats,
            Consumer<RoomServer> whenListening) {
        started = true;
        server.completeAsync(
                () -> {
                    RoomServer listening =
                            new RoomServer(log, workspace, options, onlyServer, inbox -> inbox.attach(writer, seats));
                    whenListening.accept(listening);
                    return listening;
                },
                task -> DaemonThreads.start("room-server", task));
    }

    /** Returns the server once it listens, or throws what kept it from starting. */
    public RoomServer await() {
        return Futures.join(server);
    }

    /** A server that is still starting is waited for, so that it leaves no entry in the registry. */
    @Override
    public void close() {
        if (started) {
            server.thenAccept(RoomServer::close)
                    .exceptionally(neverStarted -> null)
                    .join();
        } else {
            onlyServer.close();
        }
    }
}
