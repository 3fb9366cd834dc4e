package dev.roomyx.review.format;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.ExpectedTurn;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.Turn;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.ReportedFinding;
import dev.roomyx.review.result.ReviewTracker;
import dev.roomyx.text.Utf8;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@link TurnOutlook} of a {@link ReviewFormat}. Under a bound, no part is read whose findings could not be verified, and
 * second votes give way to first ones.
 */
final class ReviewOutlook {
    /** The usual size of a finding, as a voter is shown it. */
    private static final long FINDING_BYTES = 700;
    /** How many findings of a part a seat usually votes on. */
    private static final int USUAL_FINDINGS = 4;

    private final Material material;
    private final Map<Long, Long> bytesByPart = new HashMap<>();

    ReviewOutlook(Material material) {
        this.material = material;
    }

    /** Returns the reports of the findings that wait for a first vote. */
    static List<ReportedFinding> unverifiedReports(ReviewTracker review) {
        return review.findings().stream()
                .filter(Finding::isUnverified)
                .map(Finding::main)
                .toList();
    }

    TurnOutlook ofReplies(NextStep.Ask replies) {
        return TurnOutlook.of(List.of(TurnOutlook.Way.of(replies, request -> bytesOf(1), List.of())));
    }

    /**
     * Returns the outlook from a step of reading or voting on.
     *
     * @param firstVotes turns that ask one seat about each finding without a vote, as far as one step can
     */
    TurnOutlook from(NextStep.Ask step, List<TurnRequest> firstVotes, DebateState debate) {
        ReviewTracker review = debate.tracker(ReviewTracker.class);
        TurnRequest first = step.requests().get(0);
        List<TurnOutlook.Way> ways = first.phase().equals(Turn.FIND_PHASE)
                ? List.of(TurnOutlook.Way.of(
                        step, request -> bytesOf(request.round()), verification(first.round(), debate)))
                : waysToVote(step, firstVotes, review);
        List<ExpectedTurn> certain = new ArrayList<>();
        List<ExpectedTurn> likely = new ArrayList<>();
        List<ExpectedTurn> possible = new ArrayList<>();
        for (String seat : debate.room().roster().ids()) {
            certain.addAll(turnsOn(
                    review.openReports().stream().filter(report -> review.owesVote(seat, report)), seat, review));
        }
        for (long part = 1; part <= material.parts().size(); part++) {
            Set<String> readers = review.readersOf(part);
            List<ExpectedTurn> readings = ExpectedTurn.forEverySeat(debate, bytesOf(part)).stream()
                    .filter(turn -> !readers.contains(turn.seat()))
                    .toList();
            if (!readings.isEmpty()) {
                certain.addAll(readings);
                likely.addAll(verification(part, debate));
                possible.addAll(ExpectedTurn.forEverySeat(debate, bytesOfVotes(part, ReviewFormat.FINDINGS_IN_A_TURN)));
            }
        }
        return new TurnOutlook(ways, certain, likely, possible, 0);
    }

    /** All the votes that are due, if a first vote on the other findings still fits after them, and then first votes alone. */
    private List<TurnOutlook.Way> waysToVote(NextStep.Ask step, List<TurnRequest> firstVotes, ReviewTracker review) {
        Set<Long> asked = step.requests().stream()
                .flatMap(request -> request.subjects().stream())
                .collect(Collectors.toSet());
        List<ExpectedTurn> reserve = turnsOn(
                unverifiedReports(review).stream().filter(report -> !asked.contains(report.seq())), null, review);
        ToLongFunction<TurnRequest> shownBytes = request -> bytesOfVotes(
                review.partOf(request.subjects().get(0)), request.subjects().size());
        List<TurnOutlook.Way> ways = new ArrayList<>(List.of(TurnOutlook.Way.of(step, shownBytes, reserve)));
        for (int seats = firstVotes.size(); seats > 0; seats--) {
            ways.add(TurnOutlook.Way.of(new NextStep.Ask(firstVotes.subList(0, seats), false), shownBytes, List.of()));
        }
        return ways;
    }

    /** Returns the turns in which a seat votes on these reports. */
    private List<ExpectedTurn> turnsOn(Stream<ReportedFinding> reports, @Nullable String seat, ReviewTracker review) {
        List<ExpectedTurn> turns = new ArrayList<>();
        countByPart(reports, review).forEach((part, count) -> turns.addAll(turnsOn(count, part, seat)));
        return turns;
    }

    private List<ExpectedTurn> turnsOn(long findings, long part, @Nullable String seat) {
        List<ExpectedTurn> turns = new ArrayList<>();
        for (long left = findings; left > 0; left -= ReviewFormat.FINDINGS_IN_A_TURN) {
            turns.add(new ExpectedTurn(seat, bytesOfVotes(part, Math.min(left, ReviewFormat.FINDINGS_IN_A_TURN))));
        }
        return turns;
    }

    /** Returns the turns that verify a part which is still to be read, if it has as many findings as the richest part so far. */
    private List<ExpectedTurn> verification(long part, DebateState debate) {
        ReviewTracker review = debate.tracker(ReviewTracker.class);
        List<String> seats = debate.room().roster().ids();
        long most =
                countByPart(review.reports().stream().filter(report -> report.carried() == null), review)
                        .values()
                        .stream()
                        .max(Comparator.naturalOrder())
                        .orElse(0L);
        long ofOthers = Math.max(USUAL_FINDINGS, most - most / seats.size());
        return seats.stream()
                .flatMap(seat -> turnsOn(ofOthers, part, seat).stream())
                .toList();
    }

    private static Map<Long, Long> countByPart(Stream<ReportedFinding> reports, ReviewTracker review) {
        return reports.collect(Collectors.groupingBy(report -> review.partOf(report.seq()), Collectors.counting()));
    }

    private long bytesOfVotes(long part, long findings) {
        return bytesOf(part) + findings * FINDING_BYTES;
    }

    /** Returns the size of a part as a turn shows it, or 0 if there is no such part. */
    private long bytesOf(long part) {
        if (part < 1 || part > material.parts().size()) {
            return 0;
        }
        return bytesByPart.computeIfAbsent(
                part,
                key -> Utf8.length(
                        ReviewPrompts.withBackground(material, material.parts().get((int) part - 1))));
    }
}
