package dev.roomyx.query;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What to wait for: a message after {@code sinceSeq} that is not {@code agentId}'s own or, with {@code commands}, a
 * pending owner command.
 */
public record WaitRequest(
        long sinceSeq, @Nullable String agentId, boolean commands, Duration timeout, PageLimits limits) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(25);

    /** Agent clients give up on a tool call after about a minute. */
    private static final long MAX_TOOL_MILLIS = 50_000;

    public static WaitRequest forMessages(long sinceSeq, Duration timeout) {
        return new WaitRequest(sinceSeq, null, false, timeout, PageLimits.NONE);
    }

    /** The time-out of a tool call: the default if none is given, and at most 50 seconds. */
    public static Duration toolTimeout(@Nullable Long millis) {
        return millis == null ? DEFAULT_TIMEOUT : Duration.ofMillis(Math.min(millis, MAX_TOOL_MILLIS));
    }
}
