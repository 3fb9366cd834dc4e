package dev.roomyx.room;

import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A room's server that starts beside a run. Neither the run's first call nor its end waits for it. */
public final class BackgroundRoomServer implements AutoCloseable {
    private final RoomService rooms;
    private final ServedRoom served;
    private final CompletableFuture<RoomServer> server = new CompletableFuture<>();
    private final CountDownLatch closed = new CountDownLatch(1);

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
     * Starts the server on another thread after a delay, unless this is closed before.
     *
     * @param whenListening runs on that thread, before the result completes
     * @return completes once the server listens, or with what kept it from starting
     */
    public CompletableFuture<RoomServer> startAfter(
            Duration delay, HttpOptions options, Consumer<RoomServer> whenListening) {
        DaemonThreads.start("room-server", () -> {
            try {
                if (!closed.await(delay.toNanos(), TimeUnit.NANOSECONDS)) {
                    listen(options, whenListening);
                }
            } catch (InterruptedException | RuntimeException | Error e) {
                server.completeExceptionally(e);
            }
        });
        return server.copy();
    }

    private void listen(HttpOptions options, Consumer<RoomServer> whenListening) {
        RoomServer listening = new RoomServer(rooms, served, options);
        synchronized (this) {
            if (closed.getCount() > 0) {
                whenListening.accept(listening);
                server.complete(listening);
                return;
            }
        }
        listening.close();
    }

    /** Stops the server. One that is still starting leaves no entry in the registry, and stops by itself. */
    @Override
    public synchronized void close() {
        closed.countDown();
        if (server.isDone() && !server.isCompletedExceptionally()) {
            server.join().close();
        } else {
            served.withdraw();
            served.close();
        }
    }
}
