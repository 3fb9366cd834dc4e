package dev.roomyx.run;

import org.jspecify.annotations.Nullable;

/**
 * Where a room's run stands.
 *
 * @param failure why the process that last held the room has failed, or {@code null} if it has not
 */
public record RunStatus(
        RunState state, LastRun lastRun, @Nullable String failure) {

    public boolean isRunning() {
        return state == RunState.RUNNING;
    }

    /** Returns whether a run has died or failed in the middle of the debate. */
    boolean isCutShort() {
        return state == RunState.INTERRUPTED && lastRun.debateStop() == null;
    }
}
