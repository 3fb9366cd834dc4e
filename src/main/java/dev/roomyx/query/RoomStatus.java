package dev.roomyx.query;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Damage;
import dev.roomyx.log.RoomState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a room at one moment, as the tool {@code room.get_state} reports it.
 *
 * @param state the goal and the roster
 * @param logPath the absolute path of the log, or {@code null} if a server does not tell
 * @param dispatcherAttached whether a running dispatcher has the room
 * @param counts how far the room has come, or {@code null} where the npm package's server answers
 * @param damage the lines of the log that cannot be read
 * @param seats what each participant's agent is doing; empty unless the dispatcher says
 * @param progress what a run is doing, or {@code null} if no run has the room
 */
public record RoomStatus(
        RoomState state,
        @Nullable String logPath,
        boolean dispatcherAttached,
        @Nullable Counts counts,
        List<Damage> damage,
        List<SeatStatus> seats,
        @Nullable RunProgress progress)
        implements ToJson {
    /** Creates a status that says nothing of a run's progress. */
    public RoomStatus(
            RoomState state,
            @Nullable String logPath,
            boolean dispatcherAttached,
            @Nullable Counts counts,
            List<Damage> damage,
            List<SeatStatus> seats) {
        this(state, logPath, dispatcherAttached, counts, damage, seats, null);
    }

    /** Creates a status that says nothing of seats. */
    public RoomStatus(
            RoomState state,
            @Nullable String logPath,
            boolean dispatcherAttached,
            @Nullable Counts counts,
            List<Damage> damage) {
        this(state, logPath, dispatcherAttached, counts, damage, List.of());
    }

    /** Returns a copy with these seats. */
    public RoomStatus withSeats(List<SeatStatus> current) {
        return new RoomStatus(state, logPath, dispatcherAttached, counts, damage, current, progress);
    }

    RoomStatus withProgress(RunProgress current) {
        List<SeatStatus> statuses =
                current.seats().stream().map(SeatProgress::status).toList();
        return new RoomStatus(state, logPath, dispatcherAttached, counts, damage, statuses, current);
    }

    /**
     * Whether this status comes from roomyx itself, and not from the npm package's server. Only roomyx reports
     * {@link #counts()}, and only roomyx has {@code room.wait}, {@code room.get_verdict} and owner commands with a
     * target or a structured change.
     */
    public boolean serverIsRoomyx() {
        return counts != null;
    }

    /**
     * How far a room has come.
     *
     * @param lastSeq the highest seq, or 0
     * @param messages the number of messages
     * @param pendingCommands the number of owner commands that are not acknowledged yet
     */
    public record Counts(long lastSeq, long messages, long pendingCommands) {}

    /**
     * Reads a result of {@code room.get_state}, from our server or the npm package's.
     *
     * @throws RoomyxException if it has another shape
     */
    public static RoomStatus fromJson(JsonObject json) {
        return new RoomStatus(
                RoomState.fromJson(json),
                json.optionalString("log_path"),
                json.isTrue("dispatcherAttached"),
                countsIn(json),
                json.has("damage") ? json.list("damage", Damage::fromJson) : List.of(),
                json.has("seats") ? json.list("seats", SeatStatus::fromJson) : List.of(),
                json.has("progress") ? RunProgress.fromJson(json.object("progress")) : null);
    }

    private static @Nullable Counts countsIn(JsonObject json) {
        if (!json.has("last_seq")) {
            return null;
        }
        return new Counts(
                json.integer("last_seq", 0), json.integer("messages", 0), json.integer("pending_commands", 0));
    }

    @Override
    public JsonObject toJson() {
        JsonObject json = state.toJson().put("log_path", logPath).put("dispatcherAttached", dispatcherAttached);
        if (counts != null) {
            json.put("last_seq", counts.lastSeq())
                    .put("messages", counts.messages())
                    .put("pending_commands", counts.pendingCommands());
        }
        if (!damage.isEmpty()) {
            json.put("damaged_lines", damage.stream().map(Damage::line).toList())
                    .put("damage", damage);
        }
        return json.put("seats", seats.isEmpty() ? null : seats).put("progress", progress);
    }
}
