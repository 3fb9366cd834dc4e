package dev.roomyx.review;

import static java.util.stream.Collectors.groupingBy;

import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.log.TurnCounter;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows a review message by message: which parts have been read, what was found, and how it was judged. */
public final class ReviewTracker {

    private record Claim(String location, String title) {}

    private final TurnCounter turns = new TurnCounter();
    private final Map<Long, ReportedFinding> reports = new LinkedHashMap<>();
    private final Map<Claim, Long> firstReports = new HashMap<>();
    private final Map<Long, Map<String, FindingVote>> votesByReport = new HashMap<>();
    private final Map<Long, Set<String>> readersByPart = new HashMap<>();
    private final DuplicateGroups groups = new DuplicateGroups();
    private final Set<Long> vetoed = new HashSet<>();
    private final List<String> dropped = new ArrayList<>();

    /** Takes in the log's next message. */
    public void add(Message message) {
        addTurn(message);
        FindingMark mark = message.marks().review().finding();
        ReportedFinding target = reports.get(message.inReplyTo());
        if (mark != null && message.is(Kind.PITCH)) {
            addReport(new ReportedFinding(
                    message.seq(), message.from(), VerdictText.title(message), message.body(), mark));
        } else if (message.does(Act.DROPPED)) {
            dropped.add(message.body());
        } else if (target != null && message.records(CommandKind.VETO)) {
            vetoed.add(target.seq());
        } else if (target != null && message.vote() != null && !message.from().equals(target.from())) {
            addVote(target, message);
        }
    }

    private void addTurn(Message message) {
        long place = turns.placeOf(message);
        Turn turn = message.turn();
        if (turn == null || place != turn.count() || !turn.phase().equals(Turn.FIND_PHASE)) {
            return;
        }
        if (!turn.outcome().equals(Turn.ABSENT) && turn.missed().isEmpty()) {
            readersByPart.computeIfAbsent(turn.round(), part -> new HashSet<>()).add(turn.seat());
        }
    }

    /** The same title on the same line is a duplicate without anyone saying so. */
    private void addReport(ReportedFinding report) {
        reports.put(report.seq(), report);
        Long first = firstReports.putIfAbsent(new Claim(report.mark().location(), report.title()), report.seq());
        if (first != null) {
            groups.join(first, report.seq());
        }
    }

    private void addVote(ReportedFinding target, Message vote) {
        ReportedFinding original = reports.get(vote.marks().review().duplicateOf());
        if (original != null) {
            groups.join(original.seq(), target.seq());
        }
        FindingVote cast = new FindingVote(
                vote.seq(),
                vote.from(),
                vote.vote() == Vote.YES,
                vote.body(),
                original == null ? null : original.seq());
        votesByReport
                .computeIfAbsent(target.seq(), seq -> new LinkedHashMap<>())
                .put(vote.from(), cast);
    }

    /** The reports that the owner has not vetoed, in the log's order. */
    public List<ReportedFinding> openReports() {
        return reports.values().stream()
                .filter(report -> !vetoed.contains(report.seq()))
                .toList();
    }

    /** Whether a seat has judged the report {@code seq}. */
    public boolean hasVoted(String seat, long seq) {
        return votesOn(seq).containsKey(seat);
    }

    /** The seats that have read the whole of a part. Parts are counted from 1. */
    public Set<String> readersOf(long part) {
        return Collections.unmodifiableSet(readersByPart.getOrDefault(part, Set.of()));
    }

    List<String> dropped() {
        return List.copyOf(dropped);
    }

    /** The findings with their duplicates merged, the confirmed and severe ones first. */
    public List<Finding> findings() {
        return reports.values().stream()
                .collect(groupingBy(report -> groups.earliestOf(report.seq()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::merge)
                .sorted(Finding.MOST_IMPORTANT_FIRST)
                .toList();
    }

    /**
     * The most severe report that is not rejected stands for the group, with its title and its severity. So a wrong {@code
     * duplicate_of} can neither hide a real fault behind a nit, nor lend a nit the severity of a false alarm.
     */
    private Finding merge(List<ReportedFinding> group) {
        List<ReportedFinding> ranked = group.stream()
                .sorted(Comparator.comparing((ReportedFinding report) -> ownStatusOf(report) == FindingStatus.REJECTED)
                        .thenComparing(report -> report.mark().severity())
                        .thenComparing(this::ownStatusOf))
                .toList();
        List<FindingVote> votes = oneVoteForEachSeat(ranked);
        boolean dismissed = group.stream().anyMatch(report -> vetoed.contains(report.seq()));
        FindingStatus status = dismissed ? FindingStatus.DISMISSED : FindingStatus.of(votes);
        return new Finding(ranked.get(0), ranked.subList(1, ranked.size()), status, votes);
    }

    /**
     * A seat says yes to a group if it said yes to any of its reports. If it said no to a duplicate of its own report, it
     * meant that the fault is known already, and that vote is not counted.
     */
    private List<FindingVote> oneVoteForEachSeat(List<ReportedFinding> group) {
        Map<String, FindingVote> bySeat = new LinkedHashMap<>();
        for (ReportedFinding report : group) {
            for (FindingVote vote : votesOn(report.seq()).values()) {
                ReportedFinding original = reports.get(vote.duplicateOf());
                if (vote.confirms() || original == null || !original.from().equals(vote.from())) {
                    bySeat.merge(
                            vote.from(), vote, (first, later) -> !first.confirms() && later.confirms() ? later : first);
                }
            }
        }
        return List.copyOf(bySeat.values());
    }

    private Map<String, FindingVote> votesOn(long seq) {
        return votesByReport.getOrDefault(seq, Map.of());
    }

    private FindingStatus ownStatusOf(ReportedFinding report) {
        return FindingStatus.of(votesOn(report.seq()).values());
    }
}
