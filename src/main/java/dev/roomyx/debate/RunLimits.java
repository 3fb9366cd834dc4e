package dev.roomyx.debate;

import java.time.Duration;

/** The bounds of a run. Rounds are counted in the log; tokens and time from this start. */
public record RunLimits(long rounds, long tokens, Duration time, Duration turnTimeout, Duration firstRetryDelay) {
    public static final RunLimits DEFAULT =
            new RunLimits(3, Long.MAX_VALUE, Duration.ofMinutes(30), Duration.ofMinutes(10), Duration.ofSeconds(1));
}
