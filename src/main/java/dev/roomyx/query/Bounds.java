package dev.roomyx.query;

import org.jspecify.annotations.Nullable;

/**
 * How much a caller wants of a list of messages.
 *
 * @param limit the most messages
 * @param maxChars the most characters in the whole result, which one message may exceed when it is alone
 */
public record Bounds(@Nullable Long limit, @Nullable Long maxChars) {
    public static final Bounds NONE = new Bounds(null, null);

    public static Bounds limit(long limit) {
        return new Bounds(limit, null);
    }

    Bounds withDefaultLimit(long fallback) {
        return limit != null ? this : new Bounds(fallback, maxChars);
    }

    boolean isUnbounded() {
        return limit == null && maxChars == null;
    }
}
