package dev.roomyx.debate.reply;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CodeLine;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Severity;
import dev.roomyx.material.Material;
import dev.roomyx.material.QuoteFinder;
import dev.roomyx.material.ReviewedFile;
import dev.roomyx.text.SafeText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks findings against the material. What a model says of the place is replaced by where its quote really is. */
final class FindingChecker {

    private static final int LINES_KEPT_AROUND = 4;
    private static final int MAX_LINES_SPANNED = 24;
    private static final int MAX_LINE_CHARS_KEPT = 1_000;
    private static final int MAX_BODY_CHARS = 10_000;
    private static final Pattern FIRST_NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern HIGH =
            Pattern.compile("(?i)\\b(?:high|critical|blocker|blocking|severe|major|error|fatal|p[01])\\b");
    private static final Pattern LOW = Pattern.compile(
            "(?i)\\b(?:low|minor|nit|nitpick|trivial|info|informational|note|suggestion|style|p[34])\\b");

    private final Material material;
    private final List<String> shownPaths;
    private final Map<String, QuoteFinder> findersByPath = new HashMap<>();

    FindingChecker(ReviewTask.Find task) {
        this.material = task.material();
        this.shownPaths = task.paths();
    }

    /**
     * A finding with its place, or a note that it was dropped.
     *
     * @throws RoomyxException if the message says nothing, or is no finding at all
     */
    SeatMessage check(RawMessage raw) {
        String body = bodyOf(raw);
        String path = raw.text("path", "file", "filepath", "filename");
        String quote = raw.text("quote", "snippet", "code");
        if (path.isBlank() && quote.isBlank()) {
            // Dropping it would let a reply such as "I cannot review this" count as a review.
            throw new RoomyxException(
                    "a finding needs a \"path\" and a \"quote\", and with no finding the list must be empty");
        }
        ReviewedFile file = material.fileNamed(path.isBlank() && shownPaths.size() == 1 ? shownPaths.get(0) : path);
        if (file == null) {
            return dropped(body, "\"" + SafeText.excerpt(path, 100) + "\" is not among the reviewed files");
        }
        List<CodeLine> quoted = findersByPath
                .computeIfAbsent(file.path(), key -> new QuoteFinder(file))
                .find(quote, claimedLine(raw));
        if (quoted.isEmpty()) {
            return dropped(body, file.path() + " does not have its quote, \"" + SafeText.excerpt(quote, 100) + "\"");
        }
        String ownText = quoted.stream()
                .map(line -> shortened(line).text())
                .collect(joining("\n"))
                .strip();
        FindingMark mark = new FindingMark(
                file.path(), quoted.get(0).number(), severityOf(raw), ownText, codeAround(quoted, file));
        return new SeatMessage(ReplyKind.FINDING, body, null, null, null, new ReviewMarks(null, mark, null));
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

    private static SeatMessage dropped(String body, String cause) {
        String title = SafeText.excerpt(body.lines().findFirst().orElse(""), 100);
        return new SeatMessage(
                ReplyKind.DROPPED, "Dropped the finding \"" + title + "\", because " + cause + ".", null, null, null);
    }

    private static @Nullable Long claimedLine(RawMessage raw) {
        Matcher number = FIRST_NUMBER.matcher(raw.text("line", "linenumber", "startline", "lines"));
        return number.find() ? Long.valueOf(number.group()) : null;
    }

    private static Severity severityOf(RawMessage raw) {
        String word = raw.text("severity", "priority", "level");
        if (HIGH.matcher(word).find()) {
            return Severity.HIGH;
        }
        return LOW.matcher(word).find() ? Severity.LOW : Severity.MEDIUM;
    }

    private static List<CodeLine> codeAround(List<CodeLine> quoted, ReviewedFile file) {
        int index = file.lines().indexOf(quoted.get(0));
        int last = Math.min(file.lines().indexOf(quoted.get(quoted.size() - 1)), index + MAX_LINES_SPANNED);
        int end = Math.min(file.lines().size(), last + 1 + LINES_KEPT_AROUND);
        return file.lines().subList(Math.max(0, index - LINES_KEPT_AROUND), end).stream()
                .map(FindingChecker::shortened)
                .toList();
    }

    private static CodeLine shortened(CodeLine line) {
        if (line.text().length() <= MAX_LINE_CHARS_KEPT) {
            return line;
        }
        return new CodeLine(line.number(), line.sign(), SafeText.excerpt(line.text(), MAX_LINE_CHARS_KEPT));
    }
}
