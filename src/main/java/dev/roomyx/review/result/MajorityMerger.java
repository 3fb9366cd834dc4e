package dev.roomyx.review.result;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.FindingStance;
import dev.roomyx.log.Severity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        List<ReportedFinding> all = group.stream()
                .flatMap(report -> ledger.withTwins(report).stream())
                .toList();
        Finding best = group.stream()
                .map(report -> judge(report, all, ledger))
                .min(Comparator.comparing(Finding::status).thenComparing(Finding::severity))
                .orElseThrow()
                .withDismissal(ledger.dismissalOf(all));
        Finding known = all.stream()
                .filter(report -> report.carried() != null)
                .findFirst()
                .map(report -> best.knownAs(report.id()))
                .orElse(best);
        return best.dismissal() == null && group.stream().anyMatch(ledger::isUnchecked) ? known.asUnverified() : known;
    }

    /**
     * Counts the votes on one report of a group. If several seats found the fault, each of them is for it unless it voted against
     * it. A no that only points to the voter's own report in the group is no vote against it.
     */
    private static Finding judge(ReportedFinding main, List<ReportedFinding> group, ReportLedger ledger) {
        List<ReportedFinding> others =
                group.stream().filter(report -> report.seq() != main.seq()).toList();
        if (main.carried() != null) {
            return Finding.carriedOver(main, others, main.carried());
        }
        List<FindingVote> votes = ledger.votesOn(main.seq()).values().stream()
                .filter(vote -> !(ledger.pointsToOwnReport(vote) && has(group, vote.duplicateOf())))
                .toList();
        Set<String> finders = group.stream()
                .filter(report -> report.carried() == null)
                .map(ReportedFinding::from)
                .collect(Collectors.toCollection(HashSet::new));
        VoteTally tally = VoteTally.of(votes);
        if (finders.size() > 1) {
            votes.forEach(vote -> finders.remove(vote.from()));
            tally = new VoteTally(tally.yes() + finders.size(), tally.no());
        }
        return new Finding(
                main, others, statusOf(tally, votes), votes, tally, severityOf(main, votes, ledger), null, null);
    }

    private static FindingStatus statusOf(VoteTally tally, List<FindingVote> votes) {
        long before =
                votes.stream().filter(vote -> vote.is(FindingStance.BEFORE)).count();
        return before > tally.yes() && 2 * before >= tally.no() ? FindingStatus.PREEXISTING : tally.status();
    }

    /** Takes the middle one of what its finders and those who confirm it say, and of two middle ones the more severe. */
    private static Severity severityOf(ReportedFinding main, List<FindingVote> votes, ReportLedger ledger) {
        Stream<Severity> ofVoters = votes.stream()
                .filter(FindingVote::confirms)
                .map(vote -> requireNonNullElse(
                        vote.judgement().severity(), main.mark().severity()));
        Map<String, Severity> byFinder = new HashMap<>();
        ledger.withTwins(main)
                .forEach(report -> byFinder.merge(
                        report.from(), report.mark().severity(), BinaryOperator.minBy(Comparator.naturalOrder())));
        List<Severity> opinions =
                Stream.concat(byFinder.values().stream(), ofVoters).sorted().toList();
        return opinions.get((opinions.size() - 1) / 2);
    }

    private static boolean has(List<ReportedFinding> group, @Nullable Long seq) {
        return group.stream().anyMatch(report -> Objects.equals(report.seq(), seq));
    }
}
