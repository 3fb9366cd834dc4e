package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One fault, with all the reports of it.
 *
 * @param main the report that stands for the others
 * @param duplicates the other reports
 * @param votes at most one for each seat
 * @param tally the votes, and the word of the finders if there are several
 */
public record Finding(
        ReportedFinding main,
        List<ReportedFinding> duplicates,
        FindingStatus status,
        List<FindingVote> votes,
        VoteTally tally)
        implements ToJson {

    /** Stands in place of a seat as the finder of a key, which roomyx finds by itself. */
    static final String KEY_CHECK = "roomyx";

    static final Comparator<Finding> MOST_IMPORTANT_FIRST = Comparator.comparing(Finding::status)
            .thenComparing(Finding::severity)
            .thenComparing(finding -> finding.main().mark().path())
            .thenComparing(finding -> finding.main().mark().line());

    /** The severity of the report that stands for the others. */
    public Severity severity() {
        return main.mark().severity();
    }

    /** The ids of the seats that reported it. */
    public List<String> foundBy() {
        return reports().map(ReportedFinding::from).distinct().toList();
    }

    /** Whether it, or one of its reports, still waits for a first vote. */
    public boolean isUnverified() {
        return status == FindingStatus.DISPUTED && tally.equals(VoteTally.NONE);
    }

    private Stream<ReportedFinding> reports() {
        return Stream.concat(Stream.of(main), duplicates.stream());
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seq", main.seq())
                .put("path", main.mark().path())
                .put("line", main.mark().line())
                .put("severity", severity().word())
                .put("title", main.title())
                .put("text", main.body())
                .put("quote", main.mark().quote())
                .put("status", status.word())
                .put("found_by", foundBy())
                .put("votes", votes)
                .put("duplicates", duplicates);
    }
}
