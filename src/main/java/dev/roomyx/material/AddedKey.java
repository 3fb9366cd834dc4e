package dev.roomyx.material;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Draft;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Severity;
import dev.roomyx.secret.SecretScanner;
import java.util.List;

/**
 * A key that a change adds, which roomyx reports by itself.
 *
 * @param kind what it is, such as "AWS access key"
 */
public record AddedKey(String path, int line, String kind) {

    /** Returns the finding as the log takes it. */
    public Draft toDraft() {
        String quote = SecretScanner.marker(kind);
        FindingMark mark =
                new FindingMark(path, line, Severity.HIGH, quote, List.of(new CodeLine(line, CodeLine.ADDED, quote)));
        String body = "A secret is in the source: " + kind + "\n"
                + "Read it from the environment or a secret store instead. If it has been pushed or shared, revoke it. No seat was shown it.";
        return Draft.of(Roster.DISPATCHER, body).kind(Kind.PITCH).marks(Marks.reviewing(ReviewMarks.of(mark)));
    }
}
