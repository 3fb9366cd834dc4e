package dev.roomyx.debate;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The bounds of a run.
 *
 * @param rounds counted in the log, so earlier starts count too
 * @param tokens counted from this start. No step begins that is expected to pass them.
 * @param costUsd counted and checked like the tokens, as far as it is known
 * @param time counted from this start, without pauses
 * @param turnTimeout how long one call may take, and how long a rate limit is waited out
 * @param firstRetryDelay the wait after a first failure. It doubles with each further one.
 */
public record RunLimits(
        long rounds, long tokens, double costUsd, Duration time, Duration turnTimeout, Duration firstRetryDelay) {
    public static final RunLimits DEFAULT = new RunLimits(
            3,
            Long.MAX_VALUE,
            Double.POSITIVE_INFINITY,
            Duration.ofMinutes(30),
            Duration.ofMinutes(10),
            Duration.ofSeconds(1));

    /** Returns whether the cost is bounded. */
    public boolean boundsCost() {
        return Double.isFinite(costUsd);
    }

    /** Returns whether the tokens or the cost are bounded. */
    public boolean boundsSpending() {
        return boundsTokens() || boundsCost();
    }

    /** Returns whether the tokens are bounded. */
    public boolean boundsTokens() {
        return tokens != Long.MAX_VALUE;
    }

    /** The same limits with another number of rounds. */
    public RunLimits withRounds(long maxRounds) {
        return new RunLimits(maxRounds, tokens, costUsd, time, turnTimeout, firstRetryDelay);
    }

    /** The same limits, with those that are not {@code null} replaced. Each must be above 0. */
    public RunLimits with(
            @Nullable Long maxRounds,
            @Nullable Long maxTokens,
            @Nullable Double maxCostUsd,
            @Nullable Double maxMinutes,
            @Nullable Double turnSeconds) {
        return new RunLimits(
                requireNonNullElse(maxRounds, rounds),
                requireNonNullElse(maxTokens, tokens),
                requireNonNullElse(maxCostUsd, costUsd),
                maxMinutes == null ? time : seconds(maxMinutes * 60),
                turnSeconds == null ? turnTimeout : seconds(turnSeconds),
                firstRetryDelay);
    }

    private static Duration seconds(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
