package dev.roomyx.review.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.reply.RawMessage;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CodeLine;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Severity;
import dev.roomyx.log.UnplacedMark;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.QuoteFinder;
import dev.roomyx.review.material.ReviewedFile;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.VerdictText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks findings against the material. What a model says of the place is replaced by where its quote really is. */
final class FindingChecker {

    private static final int MAX_LINE_CHARS_KEPT = 1_000;
    private static final int MAX_BODY_CHARS = 10_000;
    private static final Pattern FIRST_NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern HIGH =
            Pattern.compile("(?i)\\b(?:high|critical|blocker|blocking|severe|major|error|fatal|p[01])\\b");
    private static final Pattern MEDIUM = Pattern.compile("(?i)\\b(?:medium|med|moderate|normal|warning|warn|p2)\\b");
    private static final Pattern LOW = Pattern.compile(
            "(?i)\\b(?:low|minor|nit|nitpick|trivial|info|informational|note|suggestion|style|p[34])\\b");

    private static final Pattern REMARK = Pattern.compile("(?i)tests?|docs?|style");

    private final Material material;
    private final List<Long> openFindings;
    private final List<String> shownPaths;
    private final Map<String, QuoteFinder> findersByPath = new HashMap<>();

    FindingChecker(FindingRules rules) {
        this.material = rules.material();
        this.shownPaths = rules.paths();
        this.openFindings = rules.openFindings();
    }

    /**
     * Returns a finding with its place, or else the note that keeps it as one without a place.
     *
     * @throws RoomyxException if the message says nothing, or is no finding at all
     */
    SeatMessage check(RawMessage raw) {
        if (raw.isOfKind(ReplyKind.LOOKUP)) {
            throw new RoomyxException("nothing can be looked up now");
        }
        if (raw.isOfKind(ReplyKind.FIXED)) {
            return fixed(raw);
        }
        String body = bodyOf(raw);
        String path = raw.text("path", "file", "filepath", "filename");
        String quote = raw.text("quote", "snippet", "code");
        if (path.isBlank() && quote.isBlank() && severityWord(raw).isBlank()) {
            // Keeping it would let a reply such as "I cannot review this" count as a review.
            throw new RoomyxException(
                    "a finding needs a \"path\" and a \"quote\", and with no finding the list must be empty");
        }
        ReviewedFile named = material.fileNamed(path);
        if (named != null && !linesOf(raw, quote, named).isEmpty()) {
            return placed(raw, body, quote, named);
        }
        List<ReviewedFile> others = shownPaths.stream()
                .map(shown -> requireNonNull(material.fileNamed(shown)))
                .filter(file -> !linesOf(raw, quote, file).isEmpty())
                .toList();
        if (others.size() == 1) {
            return placed(raw, body, quote, others.get(0));
        }
        UnplacedMark mark = new UnplacedMark(
                named == null ? SafeText.excerpt(path, MAX_LINE_CHARS_KEPT) : named.path(),
                severityOf(severityWord(raw)),
                SafeText.excerpt(quote, MAX_LINE_CHARS_KEPT),
                body,
                false);
        return dropped(mark, named != null);
    }

    private SeatMessage fixed(RawMessage raw) {
        Matcher seq = FIRST_NUMBER.matcher(raw.text("inreplyto", "seq"));
        if (!seq.find() || !openFindings.contains(Long.valueOf(seq.group()))) {
            throw new RoomyxException(
                    "only an earlier finding that is open can be called fixed, which is one of " + openFindings);
        }
        return new SeatMessage(
                ReplyKind.FIXED, raw.body().isBlank() ? "Fixed." : bodyOf(raw), Long.valueOf(seq.group()), null, null);
    }

    private List<CodeLine> linesOf(RawMessage raw, String quote, ReviewedFile file) {
        return findersByPath
                .computeIfAbsent(file.path(), key -> new QuoteFinder(file))
                .find(quote, claimedLine(raw));
    }

    private SeatMessage placed(RawMessage raw, String body, String quote, ReviewedFile file) {
        List<CodeLine> quoted = linesOf(raw, quote, file);
        FindingMark mark = file.markOf(quoted, severityOf(severityWord(raw)))
                .reportedAs(
                        REMARK.matcher(raw.text("about").strip()).matches(),
                        SuggestedFix.of(raw.text("replacement"), quote, quoted));
        return new SeatMessage(ReplyKind.FINDING, body, null, null, null, Marks.reviewing(ReviewMarks.of(mark)));
    }

    private static String bodyOf(RawMessage raw) {
        String title = raw.text("title").strip();
        String body = raw.body().strip();
        String whole = body.startsWith(title) ? body : (title + "\n\n" + body).strip();
        if (whole.isEmpty()) {
            throw new RoomyxException("a finding needs a \"body\", whose first line is its title");
        }
        return whole.length() > MAX_BODY_CHARS ? SafeText.excerpt(whole, MAX_BODY_CHARS) : whole;
    }

    private static SeatMessage dropped(UnplacedMark mark, boolean fileIsKnown) {
        String cause = fileIsKnown
                ? mark.path() + " does not have its quote, \"" + SafeText.excerpt(mark.quote(), 100) + "\""
                : "\"" + SafeText.excerpt(mark.path(), 100) + "\" is not among the reviewed files";
        String note = "Dropped the finding \"" + VerdictText.titleOf(mark.text()) + "\", because " + cause + ".";
        return new SeatMessage(ReplyKind.DROPPED, note, null, null, null, Marks.reviewing(ReviewMarks.of(mark)));
    }

    private static @Nullable Long claimedLine(RawMessage raw) {
        Matcher number = FIRST_NUMBER.matcher(raw.text("line", "linenumber", "startline", "lines"));
        return number.find() ? Long.valueOf(number.group()) : null;
    }

    private static String severityWord(RawMessage raw) {
        return raw.text("severity", "priority", "level");
    }

    /** Reads the severity. One that is missing or unknown counts as high, since it must not slip under a gate. */
    static Severity severityOf(String word) {
        return requireNonNullElse(findSeverity(word), Severity.HIGH);
    }

    /** Returns the severity that a word means, or {@code null} if it means none. */
    static @Nullable Severity findSeverity(String word) {
        if (HIGH.matcher(word).find()) {
            return Severity.HIGH;
        }
        if (MEDIUM.matcher(word).find()) {
            return Severity.MEDIUM;
        }
        return LOW.matcher(word).find() ? Severity.LOW : null;
    }
}
