package dev.roomyx.review;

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
 * @param votes one for each seat that judged any of the reports
 */
public record Finding(
        ReportedFinding main, List<ReportedFinding> duplicates, FindingStatus status, List<FindingVote> votes)
        implements ToJson {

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

    /** Whether it still waits for its first vote. */
    public boolean isUnverified() {
        return votes.isEmpty() && status != FindingStatus.DISMISSED;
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
