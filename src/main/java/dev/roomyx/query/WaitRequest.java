package dev.roomyx.query;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a wait is for.
 *
 * @param sinceSeq a message with a higher seq ends the wait
 * @param agentId a participant whose own messages are ignored, if any
 * @param commands whether a pending owner command ends the wait too
 * @param timeout how long to wait at most
 * @param limits how many of the new messages to return
 */
public record WaitRequest(
        long sinceSeq, @Nullable String agentId, boolean commands, Duration timeout, PageLimits limits) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(25);

    /** Agent clients give up on a tool call after about a minute. */
    private static final long MAX_TOOL_MILLIS = 50_000;

    /** Waits for a message from anyone, and not for owner commands. */
    public static WaitRequest forMessages(long sinceSeq, Duration timeout) {
        return new WaitRequest(sinceSeq, null, false, timeout, PageLimits.NONE);
    }

    /** The time-out of a tool call: the default if none is given, and at most 50 seconds. */
    public static Duration toolTimeout(@Nullable Long millis) {
        return millis == null ? DEFAULT_TIMEOUT : Duration.ofMillis(Math.min(millis, MAX_TOOL_MILLIS));
    }
}
