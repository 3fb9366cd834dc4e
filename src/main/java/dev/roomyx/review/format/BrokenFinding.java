package dev.roomyx.review.format;

import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.UnplacedMark;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Saves what can be read of a finding whose JSON is broken or cut short, so that it is not lost if its seat never sends it whole. */
final class BrokenFinding {

    private static final int MAX_CHARS_READ = 2_000;

    private BrokenFinding() {}

    /** Returns the note of a finding without a place, or {@code null} if the piece has neither a text nor a severity. */
    static @Nullable SeatMessage read(String piece) {
        String json = SecretScanner.maskCertain(SafeText.excerpt(piece, MAX_CHARS_READ));
        String text = valueOf("title|body|description", json).replace("\\n", "\n");
        String severity = valueOf("severity", json);
        if (text.isBlank() && severity.isBlank()) {
            return null;
        }
        UnplacedMark mark = new UnplacedMark(
                valueOf("path|file", json), FindingChecker.severityOf(severity), valueOf("quote", json), text, true);
        return new SeatMessage(
                ReplyKind.DROPPED,
                "Dropped a finding that was broken off.",
                null,
                null,
                null,
                Marks.reviewing(ReviewMarks.of(mark)));
    }

    /** Returns the first of these keys' string values, as far as it goes. */
    private static String valueOf(String keys, String json) {
        Matcher value = Pattern.compile("\"(?:" + keys + ")\"\\s*+:\\s*+\"(.*?)(?:(?<!\\\\)\"|\\z)")
                .matcher(json);
        return value.find() ? value.group(1).replace("\\\"", "\"") : "";
    }
}
