package dev.roomyx.review.material;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Draft;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Severity;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import java.util.List;

/**
 * A key that a change adds, which roomyx reports by itself.
 *
 * @param kind what it is, such as "AWS access key"
 * @param code the lines that the finding shows, one of which has the number {@code line}
 */
public record AddedKey(String path, int line, String kind, List<CodeLine> code) {

    private static final int LINES_AROUND = 2;
    private static final int MAX_LINE_CHARS = 1_000;

    /** Returns a key that is shown without any of its file's text, as it must be for a file that is kept back. */
    static AddedKey alone(String path, int line, String kind) {
        return new AddedKey(path, line, kind, List.of(new CodeLine(line, CodeLine.ADDED, SecretScanner.marker(kind))));
    }

    /** Returns the same key, shown with the lines around it in its masked file. */
    AddedKey shownIn(ReviewedFile masked) {
        List<CodeLine> around = masked.lines().stream()
                .filter(other -> other.sign() != CodeLine.REMOVED && Math.abs(other.number() - line) <= LINES_AROUND)
                .map(other -> other.text().length() <= MAX_LINE_CHARS
                        ? other
                        : other.withText(SafeText.excerpt(other.text(), MAX_LINE_CHARS)))
                .toList();
        return new AddedKey(path, line, kind, around);
    }

    /** Returns the finding as the log takes it. */
    public Draft toDraft() {
        String quote = code.stream()
                .filter(shown -> shown.number() == line)
                .findFirst()
                .orElseThrow()
                .text()
                .strip();
        FindingMark mark = new FindingMark(path, line, Severity.HIGH, quote, code);
        String body = "A secret is in the source: " + kind + "\n"
                + "Read it from the environment or a secret store instead. If it has been pushed or shared, revoke it. No seat was shown it.";
        return Draft.of(Roster.DISPATCHER, body).kind(Kind.PITCH).marks(Marks.reviewing(ReviewMarks.of(mark)));
    }
}
