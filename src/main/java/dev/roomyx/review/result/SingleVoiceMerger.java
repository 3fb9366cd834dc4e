package dev.roomyx.review.result;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Merges two reports on one seat's word. It serves only the stored logs that lack {@link VersionedRule#STRICT_REVIEW}, which keep the
 * result that they had.
 */
final class SingleVoiceMerger implements FindingMerger {

    @Override
    public List<Finding> merge(ReportLedger ledger) {
        DuplicateGroups groups = ledger.plainDuplicates();
        ledger.duplicateClaims().forEach(claim -> groups.join(claim.report(), claim.original()));
        return groups.sort(ledger.reports()).stream()
                .map(group -> merge(group, ledger))
                .toList();
    }

    /** Lets the most severe report that is not rejected stand for the group. */
    private static Finding merge(List<ReportedFinding> group, ReportLedger ledger) {
        List<ReportedFinding> ranked = group.stream()
                .sorted(Comparator.comparing(
                                (ReportedFinding report) -> ownStatusOf(report, ledger) == FindingStatus.REJECTED)
                        .thenComparing(report -> report.mark().severity())
                        .thenComparing(report -> ownStatusOf(report, ledger)))
                .toList();
        List<FindingVote> votes = oneVoteForEachSeat(ranked, ledger);
        VoteTally tally = VoteTally.of(votes);
        ReportedFinding main = ranked.get(0);
        return new Finding(
                main,
                ranked.subList(1, ranked.size()),
                tally.status(),
                votes,
                tally,
                main.mark().severity(),
                ledger.dismissalOf(group),
                null);
    }

    /** Takes a seat's yes to any of the reports, or else its first no. */
    private static List<FindingVote> oneVoteForEachSeat(List<ReportedFinding> group, ReportLedger ledger) {
        Map<String, FindingVote> bySeat = new LinkedHashMap<>();
        group.stream()
                .flatMap(report -> ledger.votesOn(report.seq()).values().stream())
                .filter(vote -> !ledger.pointsToOwnReport(vote))
                .forEach(vote -> bySeat.merge(
                        vote.from(), vote, (first, later) -> !first.confirms() && later.confirms() ? later : first));
        return List.copyOf(bySeat.values());
    }

    private static FindingStatus ownStatusOf(ReportedFinding report, ReportLedger ledger) {
        return VoteTally.of(ledger.votesOn(report.seq()).values()).status();
    }
}
