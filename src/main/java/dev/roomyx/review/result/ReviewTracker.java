package dev.roomyx.review.result;

import static java.util.stream.Collectors.groupingBy;

import dev.roomyx.log.Act;
import dev.roomyx.log.CarriedMark;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageTracker;
import dev.roomyx.log.ReviewBasis;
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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a review message by message: which parts have been read, what was found, and how it was judged. */
public final class ReviewTracker implements MessageTracker {

    private final TurnCounter turns = new TurnCounter();
    private final ReportLedger ledger = new ReportLedger();
    private final Map<Long, Set<String>> readersByPart = new HashMap<>();
    private final List<String> dropped = new ArrayList<>();
    private final List<UnplacedFinding> unplaced = new ArrayList<>();
    private final List<ReportedFinding> keys = new ArrayList<>();
    private final Map<Long, Long> partsByReport = new HashMap<>();
    private ReviewBasis basis = ReviewBasis.NONE;
    private boolean isStrict;
    private boolean isGrouped;

    @Override
    public void add(Message message) {
        addRules(message);
        addTurn(message);
        FindingMark mark = message.marks().review().finding();
        Long target = message.inReplyTo();
        if (mark != null && message.is(Kind.PITCH)) {
            addReport(message, mark);
        } else if (message.does(Act.DROPPED)) {
            addDropped(message);
        } else if (target != null && message.records(CommandKind.VETO)) {
            ledger.dismiss(target, message.body());
        } else if (target != null && message.does(Act.RESTORE) && message.from().equals(Roster.OWNER)) {
            ledger.restore(target);
        } else if (target != null && message.does(Act.FIXED)) {
            ledger.addFixed(message.from(), target);
        } else if (message.vote() != null) {
            ledger.addVote(message);
        }
    }

    private void addRules(Message message) {
        isGrouped |= message.marks().rule() == VersionedRule.GROUPED_REVIEW;
        isStrict |= isGrouped || message.marks().rule() == VersionedRule.STRICT_REVIEW;
        ReviewPlan plan = message.marks().review().plan();
        if (plan != null && message.seq() == 1) {
            basis = plan.basis();
        }
    }

    private void addReport(Message message, FindingMark mark) {
        boolean isOwn = isStrict && message.from().equals(Roster.DISPATCHER);
        CarriedMark carried = isOwn ? message.marks().review().carried() : null;
        boolean isKey = isOwn && (carried == null || carried.foundBy().contains(Finding.KEY_CHECK));
        ReportedFinding report = new ReportedFinding(
                message.seq(),
                isKey ? Finding.KEY_CHECK : message.from(),
                VerdictText.title(message),
                message.body(),
                mark,
                carried);
        if (isKey) {
            keys.add(report);
        } else {
            ledger.addReport(report, isGrouped);
        }
        if (carried != null && carried.dismissal() != null) {
            ledger.dismiss(message.seq(), carried.dismissal());
        }
        Turn turn = message.turn();
        if (turn != null) {
            partsByReport.put(message.seq(), turn.round());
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

    /** The reports that take votes or were carried over, in the log's order. */
    public List<ReportedFinding> reports() {
        return ledger.reports();
    }

    /** Those of {@link #reports} that the owner has not dismissed. */
    public List<ReportedFinding> openReports() {
        return reports().stream().filter(report -> dismissalOf(report) == null).toList();
    }

    /** Returns the owner's reason for dismissing a report, or {@code null}. */
    public @Nullable String dismissalOf(ReportedFinding report) {
        return ledger.dismissalOf(ledger.withTwins(report));
    }

    /** Returns the number of the part whose reading gave a report, or 0 if none did. */
    public long partOf(long report) {
        return partsByReport.getOrDefault(report, 0L);
    }

    /** The places of the keys that roomyx has reported by itself. */
    public List<FindingMark> reportedKeys() {
        return keys.stream().map(ReportedFinding::mark).toList();
    }

    /** Whether a seat is still to judge a report, which is so for any new one that it has not made itself. */
    public boolean owesVote(String seat, ReportedFinding report) {
        return report.carried() == null
                && ledger.withTwins(report).stream()
                        .noneMatch(twin -> twin.from().equals(seat))
                && !ledger.votesOn(report.seq()).containsKey(seat);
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
        List<Finding> sorted = Stream.concat(keys.stream().map(this::findingOfKey), merger.merge(ledger).stream())
                .sorted(isGrouped ? Finding.MOST_IMPORTANT_FIRST : Finding.BY_STATUS_AND_SEVERITY)
                .toList();
        List<EarlierFinding> unmatched = new ArrayList<>(basis.earlier());
        return sorted.stream().map(finding -> recognise(finding, unmatched)).toList();
    }

    /** Gives a finding the id of the earlier one that it repeats, which it takes from the list. */
    private static Finding recognise(Finding finding, List<EarlierFinding> unmatched) {
        if (finding.earlierId() != null || finding.status() == FindingStatus.REJECTED) {
            return finding;
        }
        Optional<EarlierFinding> same = unmatched.stream()
                .filter(earlier -> earlier.path().equals(finding.main().mark().path()))
                .filter(earlier -> finding.reports()
                        .anyMatch(report -> FindingSimilarity.areAlike(report.title(), earlier.title())))
                .min(Comparator.comparingLong(earlier ->
                        Math.abs(earlier.line() - finding.main().mark().line())));
        // A key is another key, whatever its title.
        if (same.isEmpty() || finding.main().mark().id() != null) {
            return finding;
        }
        unmatched.remove(same.get());
        return finding.knownAs(same.get().id());
    }

    /** The findings of the last review that have gone. Only a finished review can tell. */
    List<EarlierFinding> fixed() {
        Set<String> open = findings().stream().map(Finding::id).collect(Collectors.toSet());
        Stream<EarlierFinding> bySeats = ledger.fixedReports().stream()
                .map(report -> new EarlierFinding(
                        report.id(),
                        report.mark().path(),
                        report.mark().line(),
                        report.mark().severity(),
                        report.title(),
                        true));
        return Stream.concat(basis.earlier().stream().filter(EarlierFinding::isGone), bySeats)
                .filter(earlier -> !open.contains(earlier.id()))
                .toList();
    }

    /** A key needs no vote, and no seat could give one, since none is shown it. */
    private Finding findingOfKey(ReportedFinding key) {
        return new Finding(
                key,
                List.of(),
                FindingStatus.CONFIRMED,
                List.of(),
                VoteTally.NONE,
                key.mark().severity(),
                ledger.dismissalOf(List.of(key)),
                key.carried() == null ? null : key.id());
    }
}
