package dev.roomyx.review.result;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.FindingStance;
import dev.roomyx.log.JudgementMark;
import dev.roomyx.log.Message;
import dev.roomyx.log.Vote;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a review's reports with the votes and vetoes on each, as the log has them. Of reports that are plainly the same, one takes the votes, and the others are its twins. */
final class ReportLedger {

    private record Claim(String location, String title) {}

    private final Map<Long, ReportedFinding> reports = new LinkedHashMap<>();
    private final Map<Long, Map<String, FindingVote>> votesByReport = new HashMap<>();
    private final List<DuplicateClaim> duplicateClaims = new ArrayList<>();
    private final Map<Long, String> dismissals = new HashMap<>();
    private final Map<Long, Set<String>> fixedBy = new HashMap<>();

    /** Each report with its twins, by the seq of any of them. The first takes the votes. */
    private final Map<Long, List<ReportedFinding>> twins = new HashMap<>();

    private final Map<String, List<List<ReportedFinding>>> twinsByPath = new HashMap<>();

    /** A seat's word that two reports are the same fault. */
    record DuplicateClaim(String seat, long report, long original) {}

    /** Adds a report, and with {@code findsTwin} makes it a twin of an earlier one that is plainly the same. */
    void addReport(ReportedFinding report, boolean findsTwin) {
        reports.put(report.seq(), report);
        List<List<ReportedFinding>> inFile =
                twinsByPath.computeIfAbsent(report.mark().path(), path -> new ArrayList<>());
        List<ReportedFinding> same = inFile.stream()
                .filter(group -> findsTwin && isTwin(report, group))
                .findFirst()
                .orElse(null);
        if (same == null) {
            same = new ArrayList<>();
            inFile.add(same);
        }
        boolean leads = same.isEmpty()
                || (same.get(0).carried() == null
                        && !same.get(0).mark().severity().reaches(report.mark().severity()));
        same.add(leads ? 0 : same.size(), report);
        twins.put(report.seq(), same);
    }

    /** Two reports of one seat are two faults, unless they have the very same title. */
    private static boolean isTwin(ReportedFinding report, List<ReportedFinding> group) {
        return report.carried() == null
                && report.isPlainlyTheSameAs(group.get(0))
                && group.stream()
                        .allMatch(twin -> !twin.from().equals(report.from())
                                || twin.title().equals(report.title()));
    }

    /** Returns a report with its twins. */
    List<ReportedFinding> withTwins(ReportedFinding report) {
        return requireNonNull(twins.get(report.seq()));
    }

    /** Returns whether a report rests on one seat's word alone. */
    boolean isUnchecked(ReportedFinding report) {
        return report.carried() == null
                && votesOn(report.seq()).isEmpty()
                && withTwins(report).stream().allMatch(twin -> twin.from().equals(report.from()));
    }

    void addFixed(String seat, long report) {
        fixedBy.computeIfAbsent(report, seq -> new HashSet<>()).add(seat);
    }

    /** Returns the earlier findings that two seats or more call fixed, and that none has reported again. */
    List<ReportedFinding> fixedReports() {
        return reports.values().stream().filter(this::isFixed).toList();
    }

    private boolean isFixed(ReportedFinding report) {
        return report.carried() != null
                && !isVetoed(report.seq())
                && withTwins(report).size() == 1
                && fixedBy.getOrDefault(report.seq(), Set.of()).size() >= 2;
    }

    /** Records a vote, unless it is on no report or on the voter's own. */
    void addVote(Message vote) {
        ReportedFinding target = reports.get(vote.inReplyTo());
        if (target == null || target.from().equals(vote.from())) {
            return;
        }
        Long original = vote.marks().review().duplicateOf();
        if (original != null && reports.containsKey(original)) {
            duplicateClaims.add(new DuplicateClaim(vote.from(), target.seq(), original));
        } else {
            original = null;
        }
        votesByReport
                .computeIfAbsent(target.seq(), seq -> new LinkedHashMap<>())
                .put(vote.from(), new FindingVote(vote.seq(), vote.from(), judgementOf(vote), vote.body(), original));
    }

    private static JudgementMark judgementOf(Message vote) {
        return requireNonNullElse(
                vote.marks().review().judgement(),
                new JudgementMark(vote.vote() == Vote.YES ? FindingStance.YES : FindingStance.NO, null));
    }

    void dismiss(long seq, String reason) {
        dismissals.put(seq, reason);
    }

    void restore(long seq) {
        dismissals.remove(seq);
    }

    /** Returns the reports in the log's order, without twins and those that are fixed. */
    List<ReportedFinding> reports() {
        return reports.values().stream()
                .filter(report -> withTwins(report).get(0).seq() == report.seq() && !isFixed(report))
                .toList();
    }

    /** Returns the votes on a report, by the ids of their seats. */
    Map<String, FindingVote> votesOn(long seq) {
        return votesByReport.getOrDefault(seq, Map.of());
    }

    List<DuplicateClaim> duplicateClaims() {
        return duplicateClaims;
    }

    boolean isVetoed(long seq) {
        return dismissals.containsKey(seq);
    }

    /** Returns the owner's reason for vetoing any of these reports, or {@code null}. */
    @Nullable
    String dismissalOf(List<ReportedFinding> group) {
        return group.stream()
                .map(report -> dismissals.get(report.seq()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Returns whether a vote is a no that only means "I have reported this myself". */
    boolean pointsToOwnReport(FindingVote vote) {
        ReportedFinding original = reports.get(vote.duplicateOf());
        return !vote.confirms() && original != null && original.from().equals(vote.from());
    }

    /** Groups the reports that have the same title on the same line, which are duplicates without anyone saying so. */
    DuplicateGroups plainDuplicates() {
        DuplicateGroups groups = new DuplicateGroups();
        Map<Claim, Long> firstReports = new HashMap<>();
        for (ReportedFinding report : reports.values()) {
            Claim claim = new Claim(report.mark().location(), report.title());
            groups.join(firstReports.computeIfAbsent(claim, first -> report.seq()), report.seq());
        }
        return groups;
    }
}
