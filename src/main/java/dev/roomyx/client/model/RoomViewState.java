package dev.roomyx.client.model;

import dev.roomyx.client.terminal.Style;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.log.Damage;
import dev.roomyx.log.Goal;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.query.RunProgress;
import dev.roomyx.query.SeatProgress;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the terminal UI knows about a room apart from its messages: its status, pending owner commands and scoreboard,
 * and the state of the connection. Only the screen's thread uses it.
 */
public final class RoomViewState {
    private static final int MAX_ADDED_MARKERS = 50;

    /** The state of the connection. {@code ENDED} means that no run has the room, and {@code CLOSED} that it is only read. */
    public enum ConnectionState implements Keyword {
        CONNECTING,
        CONNECTED,
        ENDED,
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
    private @Nullable EndedRun endedRun;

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
        if (connectionState == ConnectionState.CONNECTED && endedRun != null) {
            return ConnectionState.ENDED;
        }
        return connectionState;
    }

    /** The seats' questions that wait for the owner, oldest first. */
    public List<AnswerPoint> questions() {
        if (status.progress() != null) {
            return status.progress().questions();
        }
        return endedRun == null ? List.of() : endedRun.questions();
    }

    /** Why the last run did not reach its end, or an empty string. */
    public String failure() {
        return endedRun == null ? "" : endedRun.failure();
    }

    public List<OwnerCommand> pendingCommands() {
        return pendingCommands;
    }

    public ScoreboardModel scoreboard() {
        return scoreboard;
    }

    /** When the newest message was written, or {@code null} if that is not known. */
    public @Nullable Instant lastArrival() {
        return lastArrival;
    }

    /** Whether the server is roomyx, and so accepts owner commands with a target or a structured change. */
    public boolean serverIsRoomyx() {
        return status.serverIsRoomyx();
    }

    public void setStatus(RoomStatus current) {
        status = current;
        if (current.dispatcherAttached()) {
            endedRun = null;
        }
    }

    public void setEndedRun(EndedRun run) {
        endedRun = run;
    }

    public void setConnectionState(ConnectionState current) {
        connectionState = current;
    }

    void setScoreboard(ScoreboardModel current) {
        scoreboard = current;
    }

    public void setPendingCommands(List<OwnerCommand> current) {
        pendingCommands = current;
    }

    /** Sets {@link #lastArrival()} to the time of a message, or to {@code fallback} if it has none. */
    public void setLastArrivalFrom(Message message, @Nullable Instant fallback) {
        Instant written = Timestamps.parse(message.ts());
        lastArrival = written != null ? written : fallback;
    }

    /**
     * Adds a line to the stream after the message {@code afterSeq}, unless it repeats the last one. Only the newest
     * lines are kept.
     */
    public void addMarker(long afterSeq, String text) {
        if (addedMarkers.isEmpty() || !addedMarkers.getLast().text().equals(text)) {
            addedMarkers.addLast(new StreamMarker(afterSeq, text, Style.MUTED));
        }
        if (addedMarkers.size() > MAX_ADDED_MARKERS) {
            addedMarkers.removeFirst();
        }
    }

    /** A new, modifiable list of the added markers and one for each damaged line of the log and each sealed pitch. */
    public List<StreamMarker> markers() {
        List<StreamMarker> markers = new ArrayList<>(addedMarkers);
        for (Damage damage : status.damage()) {
            String text = "line " + damage.line() + " is damaged: " + damage.problem();
            markers.add(new StreamMarker(damage.afterSeq(), text, Style.BAD));
        }
        RunProgress progress = status.progress();
        for (SeatProgress seat : progress == null ? List.<SeatProgress>of() : progress.seats()) {
            if (seat.sealedPitch() != null) {
                String text = roster().nameOf(seat.status().id()) + " has pitched, still sealed from the other seats";
                markers.add(new StreamMarker(Long.MAX_VALUE, text, Style.ACCENT, seat.sealedPitch()));
            }
        }
        return markers;
    }
}
