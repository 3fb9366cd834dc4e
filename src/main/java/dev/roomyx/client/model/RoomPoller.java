package dev.roomyx.client.model;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.query.WaitRequest;
import dev.roomyx.query.WaitResult;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Polls a room for new messages and passes them to a {@link Listener}. If the server stops answering, it reconnects
 * with exponential back-off.
 */
public final class RoomPoller {
    /** How long one poll waits, and so how long an acknowledged command may still be shown as pending. */
    private static final Duration WAIT = Duration.ofSeconds(2);

    /** A shorter wait for a room with a dispatcher, whose seats change their states without a new message. */
    private static final Duration WAIT_WITH_DISPATCHER = Duration.ofMillis(400);

    private static final long FIRST_DELAY_MILLIS = 250;
    private static final long MAX_DELAY_MILLIS = 30_000;
    private static final long REGISTRY_POLL_MILLIS = 1_000;

    /** Receives the poller's results, on the screen's thread. */
    public interface Listener {
        /**
         * Called when the room is reached, at first or after a failure. Also called in place of {@link #arrived} if the
         * log has shrunk, or has grown by more than a page.
         */
        void connected(RoomStatus status, long lastSeq);

        /** Called after each poll with the new messages, which may be none, and all the pending owner commands. */
        void arrived(RoomStatus status, List<TaggedMessage> messages, List<OwnerCommand> pending);

        /** Called when a room that is read without a server is found with no run, and again if its log then grows. */
        void ended(EndedRun run);

        /** Called after each failed attempt to read the room. */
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
    private boolean endIsReported;
    private long statusReadAtNanos;

    public RoomPoller(RoomConnection connection, MessageLoader loader, UiTaskQueue tasks, Listener listener) {
        this.connection = connection;
        this.loader = loader;
        this.tasks = tasks;
        this.listener = listener;
    }

    /** Polls on the calling thread until {@link #stop} is called. A log file is read only once, unless a run is writing it. */
    public void run() {
        long delay = FIRST_DELAY_MILLIS;
        do {
            boolean hasDispatcher = status != null && status.dispatcherAttached();
            if (pollOnce(hasDispatcher ? WAIT_WITH_DISPATCHER : WAIT)) {
                delay = FIRST_DELAY_MILLIS;
            } else if (connection.isLive()) {
                backOff(delay);
                delay = Math.min(2 * delay, MAX_DELAY_MILLIS);
            }
        } while (!stopped
                && (connection.isLive() || (connected && requireNonNull(status).progress() != null)));
    }

    /** Connects if necessary, and otherwise waits up to {@code wait} for messages. Returns false if that failed. */
    public boolean pollOnce(Duration wait) {
        try {
            if (connected) {
                awaitMessages(wait);
            } else {
                connect();
            }
            reportEnd();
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
        endIsReported = false;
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
        if (!messages.isEmpty() || now.dispatcherAttached()) {
            endIsReported = false;
        }
        sinceSeq = Math.max(sinceSeq, result.page().nextSeq());
        tasks.post(() -> listener.arrived(now, messages, result.pendingCommands()));
    }

    private void reportEnd() {
        if (endIsReported || requireNonNull(status).dispatcherAttached()) {
            return;
        }
        connection.endedRun().ifPresent(run -> {
            endIsReported = true;
            tasks.post(() -> listener.ended(run));
        });
    }

    private static long reportedLastSeq(RoomStatus status) {
        return requireNonNull(status.counts()).lastSeq();
    }

    private RoomStatus refreshStatus() {
        status = connection.status();
        statusReadAtNanos = System.nanoTime();
        loader.setRoster(status.state().roster());
        return status;
    }

    /** Waits out the delay, unless the room turns up in the registry before that. */
    private void backOff(long millis) {
        boolean found = false;
        for (long left = millis; left > 0 && !stopped && !found; left -= REGISTRY_POLL_MILLIS) {
            Sleeper.millis(Math.min(left, REGISTRY_POLL_MILLIS));
            found = connection.reconnect();
        }
    }

    /** Makes {@link #run} return after the current poll. May be called from any thread. */
    public void stop() {
        stopped = true;
    }
}
