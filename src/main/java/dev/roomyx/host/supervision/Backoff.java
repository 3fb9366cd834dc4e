package dev.roomyx.host.supervision;

import java.time.Duration;

/** A delay between attempts that grows fourfold with each failure, from 250 ms to one minute. One thread uses it. */
final class Backoff {
    private static final long FIRST_NANOS = Duration.ofMillis(250).toNanos();
    private static final long MAX_NANOS = Duration.ofMinutes(1).toNanos();

    private long delayNanos;
    private long notBefore = System.nanoTime();

    /** Starts the next delay, unless one is running. */
    void onFailure() {
        if (remainingNanos() == 0) {
            delayNanos = Math.min(MAX_NANOS, Math.max(FIRST_NANOS, 4 * delayNanos));
            notBefore = System.nanoTime() + delayNanos;
        }
    }

    /** Ends the running delay, and makes the next one the shortest again. */
    void reset() {
        delayNanos = 0;
        notBefore = System.nanoTime();
    }

    /** How long the next attempt must still wait; 0 if it may start. */
    long remainingNanos() {
        return Math.max(0, notBefore - System.nanoTime());
    }
}
