package dev.roomyx.review.material;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Draft;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Severity;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Sha256;
import java.util.List;

/**
 * A key that a change adds, which roomyx reports by itself.
 *
 * @param kind what it is, such as "AWS access key"
 * @param id tells it from another key in its place, and is too short to find the key by
 * @param code the lines that the finding shows, one of which has the number {@code line}
 */
public record AddedKey(String path, int line, String kind, String id, List<CodeLine> code) {

    private static final int LINES_AROUND = 2;
    private static final int DIGITS_OF_THE_PLACE = 6;
    private static final int DIGITS_OF_THE_VALUE = 4;

    /** Returns a key that is shown without any of its file's text, as it must be for a file that is kept back. */
    static AddedKey alone(String path, int line, String kind, String value) {
        String id = Sha256.hex((path + kind).getBytes(UTF_8)).substring(0, DIGITS_OF_THE_PLACE)
                + Sha256.hex(value.getBytes(UTF_8)).substring(0, DIGITS_OF_THE_VALUE);
        return new AddedKey(
                path, line, kind, id, List.of(new CodeLine(line, CodeLine.ADDED, SecretScanner.marker(kind))));
    }

    /** Returns the same key, shown with the lines around it in its masked file. */
    AddedKey shownIn(ReviewedFile masked) {
        List<CodeLine> around = masked.lines().stream()
                .filter(other -> other.sign() != CodeLine.REMOVED && Math.abs(other.number() - line) <= LINES_AROUND)
                .map(CodeLine::shortened)
                .toList();
        return new AddedKey(path, line, kind, id, around);
    }

    /** Returns the place of its finding. */
    public FindingMark mark() {
        String quote = code.stream()
                .filter(shown -> shown.number() == line)
                .findFirst()
                .orElseThrow()
                .text()
                .strip();
        return new FindingMark(path, line, Severity.HIGH, quote, code, false, false, null, id);
    }

    /** Returns the text of its finding. */
    private String body() {
        return "A secret is in the source: " + kind + "\n"
                + "Read it from the environment or a secret store instead. If it has been pushed or shared, revoke it. No seat was shown it.";
    }

    /** Returns the finding as the log takes it. */
    public Draft toDraft() {
        return Draft.of(Roster.DISPATCHER, body()).kind(Kind.PITCH).marks(Marks.reviewing(ReviewMarks.of(mark())));
    }
}
