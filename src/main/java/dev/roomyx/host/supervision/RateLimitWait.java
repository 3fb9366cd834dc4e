package dev.roomyx.host.supervision;

import dev.roomyx.agent.TurnResult;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The wait of an agent whose model has a rate or usage limit in force. It lasts as long as the service asks. If that does
 * not say, it lasts half as long as the limit has so far. One thread uses it.
 */
final class RateLimitWait {
    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST_GUESS = Duration.ofMinutes(10);

    /** A limit can be lifted early, as when its owner pays for more. */
    private static final Duration LONGEST = Duration.ofHours(1);

    private @Nullable TurnResult failure;
    private long firstFailureNanos;
    private long endNanos = System.nanoTime();

    /** Starts a wait after a turn that the limit has failed. */
    void start(TurnResult limited) {
        long now = System.nanoTime();
        if (failure == null) {
            firstFailureNanos = now;
        }
        failure = limited;
        long wanted = limited.retryAfter().isZero()
                ? Math.min((now - firstFailureNanos) / 2, LONGEST_GUESS.toNanos())
                : TimeUnit.NANOSECONDS.convert(limited.retryAfter());
        endNanos = now + Math.max(SHORTEST.toNanos(), Math.min(wanted, LONGEST.toNanos()));
    }

    void end() {
        failure = null;
    }

    /** The failure that the agent waits out, or {@code null} if it may try again. */
    @Nullable
    TurnResult cause() {
        return remainingNanos() > 0 ? failure : null;
    }

    long remainingNanos() {
        return failure == null ? 0 : Math.max(0, endNanos - System.nanoTime());
    }
}
