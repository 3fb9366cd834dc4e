package dev.roomyx.run;

import dev.roomyx.debate.StopReason;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Turn;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a room's latest run has gone.
 *
 * @param stop why it has ended, or {@code null} if it has not recorded an end
 * @param debateStop why the debate or the review itself has ended, which a follow-up does not change
 * @param absences the dispatcher's first note on each seat that has missed a turn in it
 * @param rounds the highest round in which a seat has had a turn, or 0 if no run has taken one
 * @param isSteeredSince whether the owner has ruled or changed something since the debate ended, so that its end may no longer hold
 */
public record LastRun(
        @Nullable StopReason stop,
        @Nullable StopReason debateStop,
        List<String> absences,
        long rounds,
        boolean isSteeredSince)
        implements ToJson {

    private static final Set<StopReason> BROKEN_OFF =
            EnumSet.of(StopReason.OWNER, StopReason.BUDGET, StopReason.NO_SEATS, StopReason.INCOMPLETE);

    /** Follows a log, one message at a time. */
    public static final class Tracker {
        private final Map<String, String> absences = new LinkedHashMap<>();
        private @Nullable StopReason stop;
        private @Nullable StopReason debateStop;
        private long rounds;
        private boolean isSteeredSince;

        public void add(Message message) {
            StopReason recorded = StopReason.recordedIn(message);
            Turn turn = message.turn();
            if (recorded != null) {
                stop = recorded;
                if (recorded != StopReason.ANSWERED || debateStop == null) {
                    debateStop = recorded;
                    isSteeredSince = false;
                }
            } else if (isRuling(message)) {
                isSteeredSince = debateStop != null;
            } else if (turn != null) {
                rounds = Math.max(rounds, turn.round());
                if (turn.advancesTheDebate()) {
                    debateStop = null;
                    isSteeredSince = false;
                }
                if (stop != null) {
                    // A turn after a stop belongs to a new run.
                    stop = null;
                    absences.clear();
                }
                if (turn.outcome().equals(Turn.ABSENT)) {
                    absences.putIfAbsent(turn.seat(), message.body());
                }
            }
        }

        private static boolean isRuling(Message message) {
            return message.change() != null
                    || message.changesTheRules()
                    || message.records(CommandKind.VETO)
                    || message.records(CommandKind.ACCEPT);
        }

        public LastRun result() {
            return new LastRun(stop, debateStop, List.copyOf(absences.values()), rounds, isSteeredSince);
        }
    }

    /** Returns whether the seats were broken off in their work, so that going on needs no further round. */
    public boolean isUnfinished() {
        return debateStop == null || BROKEN_OFF.contains(debateStop);
    }

    /** Reads how the latest run of a log has gone. */
    public static LastRun of(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            Tracker tracker = new Tracker();
            snapshot.after(0).forEach(tracker::add);
            return tracker.result();
        }
    }

    /** Returns whether a run has ended in a room, and no other has begun since. */
    public static boolean hasEnded(RoomLog log) {
        return !log.hasDispatcher() && of(log).stop() != null;
    }

    @Override
    public JsonObject toJson() {
        String since = isSteeredSince ? " The owner has steered the room since." : "";
        return new JsonObject()
                .put("stopped", stop == null ? null : stop.sentence() + since)
                .put("absences", absences.isEmpty() ? null : absences);
    }
}
