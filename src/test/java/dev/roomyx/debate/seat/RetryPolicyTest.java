package dev.roomyx.debate.seat;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
    private final RetryPolicy policy = new RetryPolicy(Duration.ofMinutes(10), ofSeconds(1), 3);

    private Duration delayAfter(TurnResult.Problem problem, long askedSeconds) {
        return policy.delayAfter(
                new TurnResult(TurnResult.Status.FAILED, "no", Usage.NONE, ofSeconds(askedSeconds), problem));
    }

    @Test
    void theWaitForARateLimitDoublesUpToAMinute() {
        assertThat(Stream.generate(() ->
                                delayAfter(TurnResult.Problem.RATE_LIMIT, 0).toSeconds())
                        .limit(8))
                .containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
    }

    @Test
    void aServiceMayAskForALongerWaitWithinTheTurnsTimeOut() {
        assertThat(delayAfter(TurnResult.Problem.RATE_LIMIT, 90)).isEqualTo(ofSeconds(90));
        assertThat(delayAfter(TurnResult.Problem.RATE_LIMIT, 900)).isNull();
    }

    @Test
    void anyOtherFailureUsesUpTheAttempts() {
        assertThat(Stream.generate(() -> delayAfter(TurnResult.Problem.UNAVAILABLE, 0))
                        .limit(3))
                .containsExactly(ofSeconds(1), ofSeconds(2), null);
    }
}
