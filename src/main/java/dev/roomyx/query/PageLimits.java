package dev.roomyx.query;

import org.jspecify.annotations.Nullable;

/**
 * How much a caller wants of a list of messages.
 *
 * @param limit the most messages
 * @param maxChars the most characters in the whole result, which one message may exceed when it is alone
 */
public record PageLimits(@Nullable Long limit, @Nullable Long maxChars) {
    public static final PageLimits NONE = new PageLimits(null, null);

    /** Limits only the number of messages. */
    public static PageLimits limit(long limit) {
        return new PageLimits(limit, null);
    }

    PageLimits withDefaultLimit(long fallback) {
        return limit != null ? this : new PageLimits(fallback, maxChars);
    }

    boolean isUnbounded() {
        return limit == null && maxChars == null;
    }
}
