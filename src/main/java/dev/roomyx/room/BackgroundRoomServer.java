package dev.roomyx.room;

import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Futures;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A room's server that starts beside a run, so that the run's first calls to its models do not wait for it. */
public final class BackgroundRoomServer implements AutoCloseable {
    private final RoomService rooms;
    private final ServedRoom served;
    private final CompletableFuture<RoomServer> server = new CompletableFuture<>();
    private boolean started;

    /**
     * Reserves the room, and starts nothing.
     *
     * @throws RoomyxException if another process serves it
     */
    public BackgroundRoomServer(RoomService rooms, Room room) {
        this.rooms = rooms;
        this.served = ServedRoom.reserve(rooms, room);
    }

    /**
     * Starts the server on another thread.
     *
     * @param whenListening runs on that thread, before {@link #await} returns
     */
    public void start(HttpOptions options, Consumer<RoomServer> whenListening) {
        started = true;
        server.completeAsync(
                () -> {
                    RoomServer listening = new RoomServer(rooms, served, options);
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
            served.close();
        }
    }
}
