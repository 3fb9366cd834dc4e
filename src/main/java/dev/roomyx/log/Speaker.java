package dev.roomyx.log;

import org.jspecify.annotations.Nullable;

/**
 * Where one author's messages are.
 *
 * @param start the offset of their first message
 * @param end the offset after their last message
 * @param seen the {@code seen} of their last message
 */
public record Speaker(
        long start, long end, long highestSeq, @Nullable Long seen) {

    Speaker merge(Speaker other) {
        return new Speaker(
                Math.min(start, other.start),
                Math.max(end, other.end),
                Math.max(highestSeq, other.highestSeq),
                end > other.end ? seen : other.seen);
    }
}
