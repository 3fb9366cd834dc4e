package dev.roomyx.client.model;

import dev.roomyx.log.Goal;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.terminal.Style;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of the room as a whole, and of the connection to it. */
public final class RoomViewState {
    private static final int MAX_NOTES = 50;

    /** How the view stands with the room's server. */
    public enum Connection implements Keyword {
        CONNECTING,
        CONNECTED,
        DISCONNECTED,
        CLOSED
    }

    private final Deque<StreamMarker> notes = new ArrayDeque<>();
    private RoomStatus status =
            new RoomStatus(new RoomState(Goal.of(""), new Roster(List.of())), null, false, null, List.of());
    private Connection connection = Connection.CONNECTING;
    private List<OwnerCommand> pending = List.of();
    private ScoreboardModel board = ScoreboardModel.EMPTY;
    private @Nullable Instant lastArrival;

    public RoomStatus status() {
        return status;
    }

    public RoomState state() {
        return status.state();
    }

    public Roster roster() {
        return status.state().roster();
    }

    public Connection connection() {
        return connection;
    }

    public List<OwnerCommand> pending() {
        return pending;
    }

    public ScoreboardModel board() {
        return board;
    }

    public @Nullable Instant lastArrival() {
        return lastArrival;
    }

    /** Whether the server is ours, and so takes targets and structured changes. */
    public boolean isExtended() {
        return status.counts() != null;
    }

    public void know(RoomStatus current) {
        status = current;
    }

    public void know(Connection current) {
        connection = current;
    }

    public void know(ScoreboardModel current) {
        board = current;
    }

    public void knowPending(List<OwnerCommand> current) {
        pending = current;
    }

    /** Takes the time from the message, or {@code fallback} for one that has none. */
    public void knowNewest(Message message, @Nullable Instant fallback) {
        Instant written = Timestamps.parse(message.ts());
        lastArrival = written != null ? written : fallback;
    }

    /** Adds a line to the stream, unless it only repeats the last one. */
    public void note(long afterSeq, String text) {
        if (notes.isEmpty() || !notes.getLast().text().equals(text)) {
            notes.addLast(new StreamMarker(afterSeq, text, Style.MUTED));
        }
        if (notes.size() > MAX_NOTES) {
            notes.removeFirst();
        }
    }

    public List<StreamMarker> markers() {
        List<StreamMarker> markers = new ArrayList<>(notes);
        status.damage()
                .forEach(damage -> markers.add(new StreamMarker(
                        damage.afterSeq(), "line " + damage.line() + " is damaged: " + damage.problem(), Style.BAD)));
        return markers;
    }
}
