package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Damage;
import dev.roomyx.log.RoomState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code room.get_state}.
 *
 * @param counts absent where the npm package's server answers
 */
public record RoomStatus(
        RoomState state,
        @Nullable String logPath,
        boolean dispatcherAttached,
        @Nullable Counts counts,
        List<Damage> damage,
        List<SeatStatus> seats)
        implements ToJson {

    public RoomStatus(
            RoomState state,
            @Nullable String logPath,
            boolean dispatcherAttached,
            @Nullable Counts counts,
            List<Damage> damage) {
        this(state, logPath, dispatcherAttached, counts, damage, List.of());
    }

    public RoomStatus withSeats(List<SeatStatus> current) {
        return new RoomStatus(state, logPath, dispatcherAttached, counts, damage, current);
    }

    /**
     * Whether this status comes from roomyx itself, and not from the npm package's server. Only roomyx reports
     * {@link #counts()}, and only roomyx has {@code room.wait}, {@code room.get_verdict} and owner commands with a
     * target or a structured change.
     */
    public boolean serverIsRoomyx() {
        return counts != null;
    }

    /** How far the room has come. */
    public record Counts(long lastSeq, long messages, long pendingCommands) {}

    public static RoomStatus fromJson(JsonObject json) {
        return new RoomStatus(
                RoomState.fromJson(json),
                json.optionalString("log_path"),
                json.isTrue("dispatcherAttached"),
                countsIn(json),
                json.has("damage") ? json.list("damage", Damage::fromJson) : List.of(),
                json.has("seats") ? json.list("seats", SeatStatus::fromJson) : List.of());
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
        return json.put("seats", seats.isEmpty() ? null : seats);
    }
}
