package dev.roomyx.debate.seat;

import dev.roomyx.agent.TurnResult;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides, within one turn, whether a failed call is made again and after how long. */
final class RetryPolicy {
    /** The wait after a first failure, which doubles with each further one. The system property is for tests. */
    static final Duration FIRST_DELAY = Duration.ofMillis(Long.getLong("roomyx.retry.first-delay-ms", 1_000));

    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(1);

    private final Duration turnTimeout;
    private final long start = System.nanoTime();
    private Duration backOff;
    private int attemptsLeft;

    RetryPolicy(Duration turnTimeout, Duration firstDelay, int attempts) {
        this.turnTimeout = turnTimeout;
        this.backOff = firstDelay;
        this.attemptsLeft = attempts;
    }

    Duration turnTimeout() {
        return turnTimeout;
    }

    /**
     * Returns the wait before the next call, or {@code null} if there is to be none. A rate limit is waited out for up to
     * the turn's time-out, however many calls that takes. What would only fail again is not retried.
     */
    @Nullable
    Duration delayAfter(TurnResult failure) {
        Duration delay = Collections.max(List.of(backOff, failure.retryAfter()));
        backOff = Collections.min(List.of(backOff.multipliedBy(2), LONGEST_BACK_OFF));
        return switch (failure.problem()) {
            case SETUP, REFUSAL, CONTEXT_OVERFLOW -> null;
            case RATE_LIMIT -> withinTimeout(delay, failure.retryAfter());
            case UNSPECIFIED, UNAVAILABLE, CUT_OFF, CONVERSATION_LOST -> {
                attemptsLeft--;
                yield attemptsLeft > 0 ? Collections.min(List.of(delay, LONGEST_BACK_OFF)) : null;
            }
        };
    }

    /** The last wait is shortened to the time that is left, unless the service has asked for more. */
    private @Nullable Duration withinTimeout(Duration delay, Duration asked) {
        Duration left = turnTimeout.minusNanos(System.nanoTime() - start);
        if (left.isNegative() || asked.compareTo(left) > 0) {
            return null;
        }
        return Collections.min(List.of(delay, left));
    }
}
