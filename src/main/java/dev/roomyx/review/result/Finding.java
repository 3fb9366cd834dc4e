package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CarriedMark;
import dev.roomyx.log.FindingStance;
import dev.roomyx.log.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One fault, with all the reports of it.
 *
 * @param main the report that stands for the others
 * @param duplicates the other reports
 * @param verdict its status apart from any dismissal
 * @param votes at most one for each seat
 * @param tally the votes, and the word of the finders if there are several
 * @param dismissal the owner's reason, or {@code null} if it is not dismissed
 * @param earlierId its id in the last review, or {@code null} if it is new
 */
public record Finding(
        ReportedFinding main,
        List<ReportedFinding> duplicates,
        FindingStatus verdict,
        List<FindingVote> votes,
        VoteTally tally,
        Severity severity,
        @Nullable String dismissal,
        @Nullable String earlierId)
        implements ToJson {
    /** Stands in place of a seat as the finder of a key, which roomyx finds by itself. */
    public static final String KEY_CHECK = "roomyx";

    private static final Comparator<Finding> BY_PLACE = Comparator.comparing(
                    (Finding finding) -> finding.main().mark().path())
            .thenComparing(finding -> finding.main().mark().line());

    /** The order of a review from before {@link VersionedRule#GROUPED_REVIEW}. */
    static final Comparator<Finding> BY_STATUS_AND_SEVERITY = Comparator.comparing(Finding::status)
            .thenComparing(Finding::severity)
            .thenComparing(BY_PLACE);

    static final Comparator<Finding> MOST_IMPORTANT_FIRST = Comparator.comparing(
                    (Finding finding) -> !finding.status().stands())
            .thenComparing(Finding::isRemark)
            .thenComparing(Finding::status)
            .thenComparing(Finding::severity)
            .thenComparing(finding -> -finding.foundBy().size())
            .thenComparing(BY_PLACE);

    /** Returns a finding as an earlier review has judged it. Its votes have the seq of the message that carries it. */
    static Finding carriedOver(ReportedFinding main, List<ReportedFinding> duplicates, CarriedMark carried) {
        List<FindingVote> votes = carried.votes().stream()
                .map(vote -> new FindingVote(main.seq(), vote.from(), vote.judgement(), vote.reason(), null))
                .toList();
        return new Finding(
                main,
                duplicates,
                FindingStatus.of(carried),
                votes,
                new VoteTally(carried.yes(), carried.no()),
                main.mark().severity(),
                null,
                main.id());
    }

    Finding withDismissal(@Nullable String reason) {
        return new Finding(main, duplicates, verdict, votes, tally, severity, reason, earlierId);
    }

    Finding knownAs(String id) {
        return new Finding(main, duplicates, verdict, votes, tally, severity, dismissal, id);
    }

    Finding asUnverified() {
        return new Finding(
                main, duplicates, FindingStatus.DISPUTED, votes, VoteTally.NONE, severity, dismissal, earlierId);
    }

    public FindingStatus status() {
        return dismissal == null ? verdict : FindingStatus.DISMISSED;
    }

    /** Returns the name that it keeps from one review to the next. */
    public String id() {
        return earlierId != null ? earlierId : main.id();
    }

    /** Returns whether it stands, and is only about tests, docs or style. */
    public boolean isRemark() {
        return status().stands() && reports().allMatch(report -> report.mark().isRemark());
    }

    /** The ids of the seats that reported it. */
    public List<String> foundBy() {
        return reports().flatMap(report -> report.finders().stream()).distinct().toList();
    }

    /** Whether it, or one of its reports, still waits for a first vote. */
    public boolean isUnverified() {
        return status() == FindingStatus.DISPUTED && tally.equals(VoteTally.NONE) && !isUndecided();
    }

    /** Whether all who voted on it said that they cannot tell. */
    public boolean isUndecided() {
        return status() == FindingStatus.DISPUTED
                && !votes.isEmpty()
                && votes.stream().allMatch(vote -> vote.is(FindingStance.UNSURE));
    }

    /** Returns the main report and its duplicates. */
    public Stream<ReportedFinding> reports() {
        return Stream.concat(Stream.of(main), duplicates.stream());
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seq", main.seq())
                .put("id", id())
                .put("path", main.mark().path())
                .put("line", main.mark().line())
                .put("end_line", main.mark().endLine())
                .put("severity", severity.word())
                .put("title", main.title())
                .put("text", main.body())
                .put("quote", main.mark().quote())
                .put("fix", main.mark().fix())
                .put("remark", isRemark() ? true : null)
                .put("status", status().word())
                .put("state", earlierId == null ? "new" : "open")
                .put("dismissal", dismissal)
                .put("found_by", foundBy())
                .put("votes", votes)
                .put("duplicates", duplicates);
    }
}
