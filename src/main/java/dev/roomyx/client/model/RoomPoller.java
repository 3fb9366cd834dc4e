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

        void arrived(RoomStatus status, List<TaggedMessage> posts, List<OwnerCommand> pending);

        void disconnected(String reason);
    }

    private final RoomConnection link;
    private final MessageLoader archive;
    private final UiTaskQueue tasks;
    private final Listener listener;
    private volatile boolean stopped;
    private @Nullable RoomStatus status;
    private boolean connected;
    private long since;
    private long statusAt;

    public RoomPoller(RoomConnection link, MessageLoader archive, UiTaskQueue tasks, Listener listener) {
        this.link = link;
        this.archive = archive;
        this.tasks = tasks;
        this.listener = listener;
    }

    public void run() {
        long delay = FIRST_DELAY_MILLIS;
        do {
            if (step(status == null || status.seats().isEmpty() ? WAIT : WAIT_WITH_SEATS)) {
                delay = FIRST_DELAY_MILLIS;
            } else if (link.isLive()) {
                backOff(delay);
                delay = Math.min(2 * delay, MAX_DELAY_MILLIS);
            }
        } while (!stopped && link.isLive());
    }

    /** Connects, or waits once for news. Returns false if that failed. */
    public boolean step(Duration wait) {
        try {
            if (connected) {
                listen(wait);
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
        long lastSeq = now.counts() != null ? now.counts().lastSeq() : archive.lastSeq();
        since = lastSeq;
        connected = true;
        tasks.post(() -> listener.connected(now, lastSeq));
    }

    private void listen(Duration wait) {
        WaitResult news = link.source().await(WaitRequest.forMessages(since, wait));
        boolean stale = status == null || !news.timedOut() || System.nanoTime() - statusAt >= wait.toNanos();
        RoomStatus now = stale ? refreshStatus() : requireNonNull(status);
        if (news.page().hasMore() || (now.counts() != null && now.counts().lastSeq() < since)) {
            connect();
            return;
        }
        List<TaggedMessage> posts =
                news.page().messages().stream().map(archive::tagged).toList();
        since = Math.max(since, news.page().nextSeq());
        tasks.post(() -> listener.arrived(now, posts, news.pendingCommands()));
    }

    private RoomStatus refreshStatus() {
        status = link.source().status();
        statusAt = System.nanoTime();
        archive.use(status.state().roster());
        return status;
    }

    /** Waits out the delay, unless the room turns up in the registry before that. */
    private void backOff(long millis) {
        boolean found = false;
        for (long left = millis; left > 0 && !stopped && !found; left -= REGISTRY_POLL_MILLIS) {
            Sleeper.millis(Math.min(left, REGISTRY_POLL_MILLIS));
            found = link.redial(status == null ? null : status.logPath());
        }
    }

    public void stop() {
        stopped = true;
    }
}
