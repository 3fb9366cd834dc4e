package dev.roomyx.run.history;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Spending;
import dev.roomyx.run.LastRun;
import dev.roomyx.run.ResultSummary;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunState;

/**
 * What a log alone says of its room, for a list of rooms.
 *
 * @param goal the question, or the file's name if the log cannot be read
 * @param hasEnded whether the latest run has recorded its end
 */
public record RoomSummary(
        String goal, ResultSummary result, Spending usage, boolean hasEnded, long participants, long messages) {

    /** Reads a log. One that cannot be read gives a summary that says why. */
    public static RoomSummary of(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            RoomResult result = RoomResult.of(log);
            return new RoomSummary(
                    result.room().goal().statement(),
                    result.summary(),
                    result.usage(),
                    LastRun.of(log).stop() != null,
                    result.room().roster().size(),
                    snapshot.messageCount());
        } catch (RoomyxException unreadable) {
            ResultSummary result = new ResultSummary("Unreadable", ResultSummary.Tone.BAD, unreadable.getMessage());
            return new RoomSummary(String.valueOf(log.path().getFileName()), result, Spending.NONE, true, 0, 0);
        }
    }

    /** Returns a word or two on how the room stands, such as {@code Running} or {@code Agreed}. */
    public String outcome(RunState state) {
        return switch (state) {
            case RUNNING -> "Running";
            case INTERRUPTED -> "Interrupted";
            case ENDED, IDLE -> result.outcome();
        };
    }
}
