package dev.roomyx.client.model;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.process.Sleeper;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.query.WaitRequest;
import dev.roomyx.query.WaitResult;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps up with a room, on a thread of its own, and reconnects with back-off. */
public final class RoomPoller {
    /** Also how long an acknowledged command may still show as pending. */
    private static final Duration WAIT = Duration.ofSeconds(2);

    private static final Duration WAIT_WITH_SEATS = Duration.ofMillis(400);

    private static final long FIRST_DELAY_MILLIS = 250;
    private static final long MAX_DELAY_MILLIS = 30_000;
    private static final long REGISTRY_POLL_MILLIS = 1_000;

    /** Takes what the follower learns, on the screen's thread. */
    public interface Listener {
        /** The room has been reached, or reached again, or has changed too much to be told message by message. */
        void connected(RoomStatus status, long lastSeq);

        void arrived(RoomStatus status, List<TaggedMessage> messages, List<OwnerCommand> pending);

        void disconnected(String reason);
    }

    private final RoomConnection connection;
    private final MessageLoader loader;
    private final UiTaskQueue tasks;
    private final Listener listener;
    private volatile boolean stopped;
    private @Nullable RoomStatus status;
    private boolean connected;
    private long sinceSeq;
    private long statusReadAtNanos;

    public RoomPoller(RoomConnection connection, MessageLoader loader, UiTaskQueue tasks, Listener listener) {
        this.connection = connection;
        this.loader = loader;
        this.tasks = tasks;
        this.listener = listener;
    }

    public void run() {
        long delay = FIRST_DELAY_MILLIS;
        do {
            if (pollOnce(status == null || status.seats().isEmpty() ? WAIT : WAIT_WITH_SEATS)) {
                delay = FIRST_DELAY_MILLIS;
            } else if (connection.isLive()) {
                backOff(delay);
                delay = Math.min(2 * delay, MAX_DELAY_MILLIS);
            }
        } while (!stopped && connection.isLive());
    }

    /** Connects, or waits once for news. Returns false if that failed. */
    public boolean pollOnce(Duration wait) {
        try {
            if (connected) {
                awaitMessages(wait);
            } else {
                connect();
            }
            return true;
        } catch (RoomyxException e) {
            connected = false;
            tasks.post(() -> listener.disconnected(e.getMessage()));
            return false;
        }
    }

    private void connect() {
        RoomStatus now = refreshStatus();
        long lastSeq = now.serverIsRoomyx() ? reportedLastSeq(now) : loader.lastSeq();
        sinceSeq = lastSeq;
        connected = true;
        tasks.post(() -> listener.connected(now, lastSeq));
    }

    private void awaitMessages(Duration wait) {
        WaitResult result = connection.source().await(WaitRequest.forMessages(sinceSeq, wait));
        boolean stale = status == null || !result.timedOut() || System.nanoTime() - statusReadAtNanos >= wait.toNanos();
        RoomStatus now = stale ? refreshStatus() : requireNonNull(status);
        boolean logShrank = now.serverIsRoomyx() && reportedLastSeq(now) < sinceSeq;
        if (result.page().hasMore() || logShrank) {
            connect();
            return;
        }
        List<TaggedMessage> messages =
                result.page().messages().stream().map(loader::withTag).toList();
        sinceSeq = Math.max(sinceSeq, result.page().nextSeq());
        tasks.post(() -> listener.arrived(now, messages, result.pendingCommands()));
    }

    private static long reportedLastSeq(RoomStatus status) {
        return requireNonNull(status.counts()).lastSeq();
    }

    private RoomStatus refreshStatus() {
        status = connection.source().status();
        statusReadAtNanos = System.nanoTime();
        loader.setRoster(status.state().roster());
        return status;
    }

    /** Waits out the delay, unless the room turns up in the registry before that. */
    private void backOff(long millis) {
        boolean found = false;
        for (long left = millis; left > 0 && !stopped && !found; left -= REGISTRY_POLL_MILLIS) {
            Sleeper.millis(Math.min(left, REGISTRY_POLL_MILLIS));
            found = connection.reconnect(status == null ? null : status.logPath());
        }
    }

    public void stop() {
        stopped = true;
    }
}
