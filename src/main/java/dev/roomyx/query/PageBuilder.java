package dev.roomyx.query;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Fills one {@link MessagePage}, and reads no further than the first message that does not fit. */
final class PageBuilder {
    private static final long PAGE_BYTES = 1 << 20;
    private static final long RESULT_BYTES = 16 << 20;
    private static final long DEFAULT_LIMIT = 200;

    /** Room for the keys and numbers around the messages. */
    private static final long ENVELOPE_CHARS = 160;

    private final PageLimits limits;
    private final long maxBytes;
    private long chars = ENVELOPE_CHARS;

    private PageBuilder(PageLimits limits, long maxBytes) {
        this.limits = limits;
        this.maxBytes = maxBytes;
    }

    /** Stops at 200 messages unless told otherwise, and at about 1 MiB. */
    static PageBuilder paged(PageLimits limits) {
        return new PageBuilder(limits.withDefaultLimit(DEFAULT_LIMIT), PAGE_BYTES);
    }

    /**
     * Stops where the caller's limits say, or at 16 MiB. If there are none, a larger answer is refused rather than cut.
     */
    static PageBuilder unpaged(PageLimits limits) {
        return new PageBuilder(limits, RESULT_BYTES);
    }

    /** Counts another part of the result toward {@code max_chars}, which limits the result as a whole. */
    PageBuilder reserveCharsFor(Object part) {
        if (limits.maxChars() != null) {
            chars += Json.compact(part).length();
        }
        return this;
    }

    /** Collects the wanted messages until a limit is reached. An empty page continues from {@code since}. */
    MessagePage fill(MessageCursor cursor, long since, Predicate<Message> wanted) {
        List<Message> messages = new ArrayList<>();
        long nextSeq = since;
        long bytes = 0;
        for (Message message : cursor) {
            if (!wanted.test(message)) {
                continue;
            }
            bytes += cursor.bytes();
            if (bytes > maxBytes && limits.isUnbounded()) {
                throw new RoomyxException(
                        "The result is past the limit of 16 MiB. Pass limit or max_chars, and continue from next_seq.");
            }
            boolean tooLarge = exceedsMaxChars(message) || bytes > maxBytes;
            boolean full = limits.limit() != null && messages.size() >= limits.limit();
            // A message that is too large by itself is still returned, or the caller could never get past it.
            if (full || (tooLarge && !messages.isEmpty())) {
                return new MessagePage(messages, true, nextSeq);
            }
            messages.add(message);
            nextSeq = message.seq();
        }
        return new MessagePage(messages, false, nextSeq);
    }

    private boolean exceedsMaxChars(Message message) {
        if (limits.maxChars() == null) {
            return false;
        }
        chars += Json.compact(message).length() + 1;
        return chars > limits.maxChars();
    }
}
