package dev.roomyx.review.result;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Merges two reports if most of the seats that voted on them, and at least two, call them the same fault. A merged finding shows
 * one of its reports with the votes that were cast on that very report, so no vote is changed.
 */
final class MajorityMerger implements FindingMerger {

    private static final int FEWEST_VOICES = 2;

    @Override
    public List<Finding> merge(ReportLedger ledger) {
        Map<String, DuplicateGroups> groupsBySeat = new HashMap<>();
        for (ReportLedger.DuplicateClaim claim : ledger.duplicateClaims()) {
            groupsBySeat
                    .computeIfAbsent(claim.seat(), seat -> ledger.plainDuplicates())
                    .join(claim.report(), claim.original());
        }
        DuplicateGroups groups = ledger.plainDuplicates();
        for (ReportLedger.DuplicateClaim claim : ledger.duplicateClaims()) {
            Set<String> voters = new HashSet<>(ledger.votesOn(claim.report()).keySet());
            voters.addAll(ledger.votesOn(claim.original()).keySet());
            long voices = groupsBySeat.values().stream()
                    .filter(ofSeat -> ofSeat.areTogether(claim.report(), claim.original()))
                    .count();
            if (voices >= FEWEST_VOICES && 2 * voices > voters.size()) {
                groups.join(claim.report(), claim.original());
            }
        }
        return groups.sort(ledger.reports()).stream()
                .map(group -> merge(group, ledger))
                .toList();
    }

    /** Lets the most severe of the best-founded reports stand for the group, so that a merge hides no confirmed one behind a lesser. */
    private static Finding merge(List<ReportedFinding> group, ReportLedger ledger) {
        Finding best = group.stream()
                .map(report -> judge(report, group, ledger))
                .min(Comparator.comparing(Finding::status).thenComparing(Finding::severity))
                .orElseThrow();
        if (ledger.isAnyVetoed(group)) {
            return new Finding(best.main(), best.duplicates(), FindingStatus.DISMISSED, best.votes(), best.tally());
        }
        if (group.stream().anyMatch(report -> ledger.votesOn(report.seq()).isEmpty())) {
            return new Finding(best.main(), best.duplicates(), FindingStatus.DISPUTED, best.votes(), VoteTally.NONE);
        }
        return best;
    }

    /**
     * Counts the votes on one report of a group. If several seats found the fault, each of them is for it unless it voted against
     * it. A no that only points to the voter's own report in the group is no vote against it.
     */
    private static Finding judge(ReportedFinding main, List<ReportedFinding> group, ReportLedger ledger) {
        List<FindingVote> votes = ledger.votesOn(main.seq()).values().stream()
                .filter(vote -> !(ledger.pointsToOwnReport(vote) && has(group, vote.duplicateOf())))
                .toList();
        Set<String> finders = group.stream().map(ReportedFinding::from).collect(Collectors.toCollection(HashSet::new));
        VoteTally tally = VoteTally.of(votes);
        if (finders.size() > 1) {
            votes.forEach(vote -> finders.remove(vote.from()));
            tally = new VoteTally(tally.yes() + finders.size(), tally.no());
        }
        List<ReportedFinding> others =
                group.stream().filter(report -> report.seq() != main.seq()).toList();
        return new Finding(main, others, tally.status(), votes, tally);
    }

    private static boolean has(List<ReportedFinding> group, @Nullable Long seq) {
        return group.stream().anyMatch(report -> Objects.equals(report.seq(), seq));
    }
}
