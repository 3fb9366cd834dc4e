package dev.roomyx.platform.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Paces a loop that checks for something at intervals, until a timeout. The time runs from its creation. */
public final class Poller {
    private final long deadline;
    private final Duration interval;

    public Poller(Duration timeout, Duration interval) {
        this.deadline = System.nanoTime() + timeout.toNanos();
        this.interval = interval;
    }

    /**
     * Sleeps for one interval and returns true, or returns false at once if the time is up.
     *
     * @throws dev.roomyx.error.RoomyxException if the thread is interrupted
     */
    public boolean pause() {
        if (remaining().isZero()) {
            return false;
        }
        Sleeper.millis(interval.toMillis());
        return true;
    }

    /** Waits for a condition, and returns whether it came true in time. It is checked at least once. */
    public boolean await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (!pause()) {
                return false;
            }
        }
        return true;
    }

    /** Returns the time that is left, which is never negative. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
    }
}
