package dev.roomyx.client;

import dev.roomyx.client.MessageLayout.Marker;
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
final class RoomViewState {
    private static final int MAX_NOTES = 50;

    enum Connection implements Keyword {
        CONNECTING,
        CONNECTED,
        DISCONNECTED,
        CLOSED
    }

    private final Deque<Marker> notes = new ArrayDeque<>();
    private RoomStatus status =
            new RoomStatus(new RoomState(Goal.of(""), new Roster(List.of())), null, false, null, List.of());
    private Connection connection = Connection.CONNECTING;
    private List<OwnerCommand> pending = List.of();
    private ScoreboardModel board = ScoreboardModel.EMPTY;
    private @Nullable Instant lastArrival;

    RoomStatus status() {
        return status;
    }

    RoomState state() {
        return status.state();
    }

    Roster roster() {
        return status.state().roster();
    }

    Connection connection() {
        return connection;
    }

    List<OwnerCommand> pending() {
        return pending;
    }

    ScoreboardModel board() {
        return board;
    }

    @Nullable
    Instant lastArrival() {
        return lastArrival;
    }

    /** Whether the server is ours, and so takes targets and structured changes. */
    boolean isExtended() {
        return status.counts() != null;
    }

    void know(RoomStatus current) {
        status = current;
    }

    void know(Connection current) {
        connection = current;
    }

    void know(ScoreboardModel current) {
        board = current;
    }

    void knowPending(List<OwnerCommand> current) {
        pending = current;
    }

    /** Takes the time from the message, or {@code fallback} for one that has none. */
    void knowNewest(Message message, @Nullable Instant fallback) {
        Instant written = Timestamps.parse(message.ts());
        lastArrival = written != null ? written : fallback;
    }

    /** Adds a line to the stream, unless it only repeats the last one. */
    void note(long afterSeq, String text) {
        if (notes.isEmpty() || !notes.getLast().text().equals(text)) {
            notes.addLast(new Marker(afterSeq, text, Style.MUTED));
        }
        if (notes.size() > MAX_NOTES) {
            notes.removeFirst();
        }
    }

    List<Marker> markers() {
        List<Marker> markers = new ArrayList<>(notes);
        status.damage()
                .forEach(damage -> markers.add(new Marker(
                        damage.afterSeq(), "line " + damage.line() + " is damaged: " + damage.problem(), Style.BAD)));
        return markers;
    }
}
