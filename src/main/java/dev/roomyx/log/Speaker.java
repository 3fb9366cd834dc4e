package dev.roomyx.log;

import org.jspecify.annotations.Nullable;

/**
 * Where one author's messages are in a log, so that {@link LogSnapshot#after(long, Speaker)} need not read the rest.
 *
 * @param start the byte offset of their first message
 * @param end the byte offset after their last message
 * @param highestSeq the highest seq among their messages
 * @param seen the {@link Message#seen} of their last message, if it has one
 */
public record Speaker(
        long start, long end, long highestSeq, @Nullable Long seen) {

    /** Returns the span that covers the messages of both. */
    Speaker merge(Speaker other) {
        return new Speaker(
                Math.min(start, other.start),
                Math.max(end, other.end),
                Math.max(highestSeq, other.highestSeq),
                end > other.end ? seen : other.seen);
    }
}
