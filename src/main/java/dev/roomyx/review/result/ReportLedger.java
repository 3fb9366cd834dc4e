package dev.roomyx.review.result;

import dev.roomyx.log.Message;
import dev.roomyx.log.Vote;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds a review's reports with the votes and vetoes on each, as the log has them. It merges nothing. */
final class ReportLedger {

    private record Claim(String location, String title) {}

    private final Map<Long, ReportedFinding> reports = new LinkedHashMap<>();
    private final Map<Long, Map<String, FindingVote>> votesByReport = new HashMap<>();
    private final List<DuplicateClaim> duplicateClaims = new ArrayList<>();
    private final Set<Long> vetoed = new HashSet<>();

    /** A seat's word that two reports are the same fault. */
    record DuplicateClaim(String seat, long report, long original) {}

    void addReport(ReportedFinding report) {
        reports.put(report.seq(), report);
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
                .put(
                        vote.from(),
                        new FindingVote(vote.seq(), vote.from(), vote.vote() == Vote.YES, vote.body(), original));
    }

    void addVeto(long seq) {
        vetoed.add(seq);
    }

    /** Returns the reports in the log's order. */
    Collection<ReportedFinding> reports() {
        return reports.values();
    }

    /** Returns the votes on a report, by the ids of their seats. */
    Map<String, FindingVote> votesOn(long seq) {
        return votesByReport.getOrDefault(seq, Map.of());
    }

    List<DuplicateClaim> duplicateClaims() {
        return duplicateClaims;
    }

    boolean isVetoed(long seq) {
        return vetoed.contains(seq);
    }

    /** Returns whether the owner has vetoed any of these reports. */
    boolean isAnyVetoed(List<ReportedFinding> group) {
        return group.stream().anyMatch(report -> isVetoed(report.seq()));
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
