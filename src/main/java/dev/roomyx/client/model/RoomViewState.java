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
    private static final int MAX_ADDED_MARKERS = 50;

    /** How the view stands with the room's server. */
    public enum ConnectionState implements Keyword {
        CONNECTING,
        CONNECTED,
        DISCONNECTED,
        CLOSED
    }

    private final Deque<StreamMarker> addedMarkers = new ArrayDeque<>();
    private RoomStatus status =
            new RoomStatus(new RoomState(Goal.of(""), new Roster(List.of())), null, false, null, List.of());
    private ConnectionState connectionState = ConnectionState.CONNECTING;
    private List<OwnerCommand> pendingCommands = List.of();
    private ScoreboardModel scoreboard = ScoreboardModel.EMPTY;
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

    public ConnectionState connectionState() {
        return connectionState;
    }

    public List<OwnerCommand> pendingCommands() {
        return pendingCommands;
    }

    public ScoreboardModel scoreboard() {
        return scoreboard;
    }

    public @Nullable Instant lastArrival() {
        return lastArrival;
    }

    /** Whether the server is ours, and so takes targets and structured changes. */
    public boolean serverIsRoomyx() {
        return status.serverIsRoomyx();
    }

    public void setStatus(RoomStatus current) {
        status = current;
    }

    public void setConnectionState(ConnectionState current) {
        connectionState = current;
    }

    public void setScoreboard(ScoreboardModel current) {
        scoreboard = current;
    }

    public void setPendingCommands(List<OwnerCommand> current) {
        pendingCommands = current;
    }

    /** Takes the time from the message, or {@code fallback} for one that has none. */
    public void setLastArrivalFrom(Message message, @Nullable Instant fallback) {
        Instant written = Timestamps.parse(message.ts());
        lastArrival = written != null ? written : fallback;
    }

    /** Adds a line to the stream, unless it only repeats the last one. */
    public void addMarker(long afterSeq, String text) {
        if (addedMarkers.isEmpty() || !addedMarkers.getLast().text().equals(text)) {
            addedMarkers.addLast(new StreamMarker(afterSeq, text, Style.MUTED));
        }
        if (addedMarkers.size() > MAX_ADDED_MARKERS) {
            addedMarkers.removeFirst();
        }
    }

    public List<StreamMarker> markers() {
        List<StreamMarker> markers = new ArrayList<>(addedMarkers);
        status.damage()
                .forEach(damage -> markers.add(new StreamMarker(
                        damage.afterSeq(), "line " + damage.line() + " is damaged: " + damage.problem(), Style.BAD)));
        return markers;
    }
}
