package dev.roomyx.debate;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Spending;

/** What a run has used of its tokens, money and time. Only the runner's thread uses it. */
final class RunBudget {
    private final RunLimits limits;
    private Spending spent = Spending.NONE;
    private long activeNanos;
    private long countedUpTo = System.nanoTime();
    private boolean paused;

    RunBudget(RunLimits limits) {
        this.limits = limits;
    }

    /** Counts the time since the last call, unless the run was paused then. */
    void tick(boolean isPaused) {
        long now = System.nanoTime();
        if (!paused) {
            activeNanos += now - countedUpTo;
        }
        countedUpTo = now;
        paused = isPaused;
    }

    void add(TurnOutcome outcome) {
        spent = spent.plus(outcome.mark(1));
    }

    boolean isOutOfTime() {
        return activeNanos >= limits.time().toNanos();
    }

    /**
     * Whether the tokens or the money are used up.
     *
     * @throws RoomyxException if the cost is limited and no seat's cost is known, since the limit would never be reached
     */
    boolean isSpent() {
        Double cost = spent.knownCostUsd();
        if (Double.isFinite(limits.costUsd()) && cost == null && spent.hasUnknownCost()) {
            throw new RoomyxException(
                    "--max-cost cannot be kept, because no seat's cost is known. The run has stopped, and can be"
                            + " continued. Give the agents a \"price\" in their config, or use --max-tokens.");
        }
        return spent.tokens() >= limits.tokens() || (cost != null && cost >= limits.costUsd());
    }
}
