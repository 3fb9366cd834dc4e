package dev.roomyx.review.result;

import static java.util.stream.Collectors.groupingBy;

import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageTracker;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.log.TurnCounter;
import dev.roomyx.log.UnplacedMark;
import dev.roomyx.log.VersionedRule;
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
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Follows a review message by message: which parts have been read, what was found, and how it was judged. */
public final class ReviewTracker implements MessageTracker {

    private final TurnCounter turns = new TurnCounter();
    private final ReportLedger ledger = new ReportLedger();
    private final Map<Long, Set<String>> readersByPart = new HashMap<>();
    private final List<String> dropped = new ArrayList<>();
    private final List<UnplacedFinding> unplaced = new ArrayList<>();
    private final List<ReportedFinding> keys = new ArrayList<>();
    private boolean isStrict;

    @Override
    public void add(Message message) {
        isStrict |= message.marks().rule() == VersionedRule.STRICT_REVIEW;
        addTurn(message);
        FindingMark mark = message.marks().review().finding();
        Long target = message.inReplyTo();
        if (mark != null && message.is(Kind.PITCH)) {
            addReport(message, mark);
        } else if (message.does(Act.DROPPED)) {
            addDropped(message);
        } else if (target != null && message.records(CommandKind.VETO)) {
            ledger.addVeto(target);
        } else if (message.vote() != null) {
            ledger.addVote(message);
        }
    }

    private void addReport(Message message, FindingMark mark) {
        String title = VerdictText.title(message);
        if (isStrict && message.from().equals(Roster.DISPATCHER)) {
            keys.add(new ReportedFinding(message.seq(), Finding.KEY_CHECK, title, message.body(), mark));
        } else {
            ledger.addReport(new ReportedFinding(message.seq(), message.from(), title, message.body(), mark));
        }
    }

    private void addDropped(Message note) {
        UnplacedMark mark = note.marks().review().unplaced();
        Turn turn = note.turn();
        if (mark != null && turn != null) {
            unplaced.add(new UnplacedFinding(note.seq(), List.of(turn.seat()), mark));
        } else {
            dropped.add(note.body());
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

    /** The seats' reports that the owner has not vetoed, in the log's order. */
    public List<ReportedFinding> openReports() {
        return ledger.reports().stream()
                .filter(report -> !ledger.isVetoed(report.seq()))
                .toList();
    }

    /** The places of the keys that roomyx has reported by itself. */
    public List<FindingMark> reportedKeys() {
        return keys.stream().map(ReportedFinding::mark).toList();
    }

    /** Whether a seat is still to judge a report, which is so for any but its own. */
    public boolean owesVote(String seat, ReportedFinding report) {
        return !report.from().equals(seat) && !ledger.votesOn(report.seq()).containsKey(seat);
    }

    /** The seats that have read the whole of a part. Parts are counted from 1. */
    public Set<String> readersOf(long part) {
        return Collections.unmodifiableSet(readersByPart.getOrDefault(part, Set.of()));
    }

    /** Whether enough seats have read a part: two, or one in a log from before {@link VersionedRule#STRICT_REVIEW}. */
    boolean isRead(long part) {
        return readersOf(part).size() >= (isStrict ? 2 : 1);
    }

    /** Whether the seats have done what a result needs: every part of the plan is read, and every finding has a vote. */
    public boolean isFinished(ReviewPlan plan) {
        return LongStream.rangeClosed(1, plan.parts().size()).allMatch(this::isRead)
                && findings().stream().noneMatch(Finding::isUnverified);
    }

    /** The findings without a place that the owner has not vetoed, the most severe first. */
    List<UnplacedFinding> unplaced() {
        return unplaced.stream()
                .collect(groupingBy(
                        finding -> List.of(
                                finding.mark().path(),
                                finding.title(),
                                finding.mark().severity()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(same -> same.stream().noneMatch(finding -> ledger.isVetoed(finding.seq())))
                .map(ReviewTracker::asOne)
                .sorted(Comparator.comparing(finding -> finding.mark().severity()))
                .toList();
    }

    private static UnplacedFinding asOne(List<UnplacedFinding> same) {
        List<String> finders = same.stream()
                .flatMap(finding -> finding.foundBy().stream())
                .distinct()
                .toList();
        return new UnplacedFinding(same.get(0).seq(), finders, same.get(0).mark());
    }

    /** A sentence for each dropped finding of which the log keeps no more, as in a review from before {@link VersionedRule#STRICT_REVIEW}. */
    List<String> dropped() {
        return List.copyOf(dropped);
    }

    /** The findings with their duplicates merged, the confirmed and severe ones first. */
    public List<Finding> findings() {
        FindingMerger merger = isStrict ? new MajorityMerger() : new SingleVoiceMerger();
        return Stream.concat(keys.stream().map(this::findingOfKey), merger.merge(ledger).stream())
                .sorted(Finding.MOST_IMPORTANT_FIRST)
                .toList();
    }

    /** A key needs no vote, and no seat could give one, since none is shown it. */
    private Finding findingOfKey(ReportedFinding key) {
        FindingStatus status = ledger.isVetoed(key.seq()) ? FindingStatus.DISMISSED : FindingStatus.CONFIRMED;
        return new Finding(key, List.of(), status, List.of(), VoteTally.NONE);
    }
}
