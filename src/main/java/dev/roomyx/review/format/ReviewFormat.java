package dev.roomyx.review.format;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.reply.CommonSchema;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.MessageTracker;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.Turn;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.result.ReportedFinding;
import dev.roomyx.review.result.ReviewTracker;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A review. Each part of the material is a round: all seats report findings unseen by the others, and then each votes on
 * the others' findings. What a seat has missed is asked of it again when the review is continued.
 *
 * <p>The bound on rounds does not apply, since the material fixes their number.
 */
public final class ReviewFormat implements DebateFormat {

    static final int FINDINGS_IN_A_TURN = 12;
    private static final int ABSENCES_THAT_END_A_RUN = 2;

    private final Material material;
    private final ReviewPlan plan;
    private final boolean repliesOnly;
    private final ReviewOutlook outlook;

    private ReviewFormat(Material material, boolean repliesOnly) {
        this.material = material;
        this.plan = material.plan();
        this.repliesOnly = repliesOnly;
        this.outlook = new ReviewOutlook(material);
    }

    /** Returns the format that has the seats read each part of the material, and vote on each other's findings. */
    public static ReviewFormat of(Material material) {
        return new ReviewFormat(material, false);
    }

    /** Returns the format that only has the seats reply to what the owner has said about a review. */
    public static ReviewFormat followUp(Material material) {
        return new ReviewFormat(material, true);
    }

    /** Returns the text that is reviewed. */
    public Material material() {
        return material;
    }

    @Override
    public CommonSchema commonSchema() {
        return FindingRules.commonSchema();
    }

    @Override
    public String seatTemplate() {
        return "reviewer";
    }

    @Override
    public List<MessageTracker> newTrackers() {
        return List.of(new ReviewTracker());
    }

    private static ReviewTracker reviewOf(DebateState debate) {
        return debate.tracker(ReviewTracker.class);
    }

    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        NextStep replies = Formats.followUp().next(debate, maxRounds);
        if (repliesOnly || replies instanceof NextStep.Ask) {
            return replies;
        }
        if (debate.isPaused()) {
            return new NextStep.Wait();
        }
        NextStep work = allSeatsKeepFailing(debate) ? null : workDue(debate);
        if (work != null) {
            return work;
        }
        return new NextStep.Stop(reviewOf(debate).isFinished(plan) ? StopReason.REVIEWED : StopReason.INCOMPLETE);
    }

    /** A part that some seats have read is finished first, so that the rest read it before they see any finding on it. */
    private @Nullable NextStep workDue(DebateState debate) {
        List<TurnRequest> finds = findsDue(debate);
        List<TurnRequest> votes = votesDue(debate);
        boolean finishesAPart = !finds.isEmpty() && finds.get(0).round() <= debate.round();
        if (!votes.isEmpty() && !finishesAPart) {
            return new NextStep.Ask(votes, false);
        }
        return finds.isEmpty() ? null : new NextStep.Ask(finds, true);
    }

    private List<TurnRequest> findsDue(DebateState debate) {
        for (long part = 1; part <= plan.parts().size(); part++) {
            List<TurnRequest> due = new ArrayList<>();
            for (String seat : debate.room().roster().ids()) {
                if (!reviewOf(debate).readersOf(part).contains(seat)
                        && !missedInThisRun(debate, seat, Turn.FIND_PHASE).contains(part)) {
                    due.add(new TurnRequest(seat, part, Turn.FIND_PHASE, List.of()));
                }
            }
            if (!due.isEmpty()) {
                return due;
            }
        }
        return List.of();
    }

    private static List<TurnRequest> votesDue(DebateState debate) {
        return votesOn(reviewOf(debate).openReports(), debate, false);
    }

    /** Asks one seat about each finding that has no vote yet, for a run that cannot afford to ask them all. */
    private static List<TurnRequest> firstVotesDue(DebateState debate) {
        return votesOn(ReviewOutlook.unverifiedReports(reviewOf(debate)), debate, true);
    }

    /** A turn has findings of one part, sorted by their place, so that duplicates come together. */
    private static List<TurnRequest> votesOn(List<ReportedFinding> open, DebateState debate, boolean onceEach) {
        List<ReportedFinding> reports = open.stream()
                .sorted(Comparator.comparing(
                                (ReportedFinding report) -> report.mark().path())
                        .thenComparing(report -> report.mark().line()))
                .toList();
        List<TurnRequest> due = new ArrayList<>();
        Set<Long> assigned = new HashSet<>();
        for (String seat : debate.room().roster().ids()) {
            Set<Long> missed = missedInThisRun(debate, seat, Turn.VERIFY_PHASE);
            List<Long> owed = reports.stream()
                    .filter(report -> reviewOf(debate).owesVote(seat, report))
                    .map(ReportedFinding::seq)
                    .filter(seq -> !missed.contains(seq) && !(onceEach && assigned.contains(seq)))
                    .toList();
            List<Long> subjects = owed.stream()
                    .filter(seq ->
                            reviewOf(debate).partOf(seq) == reviewOf(debate).partOf(owed.get(0)))
                    .limit(FINDINGS_IN_A_TURN)
                    .toList();
            if (!subjects.isEmpty()) {
                assigned.addAll(subjects);
                due.add(new TurnRequest(seat, Math.max(1, debate.round()), Turn.VERIFY_PHASE, subjects));
            }
        }
        return due;
    }

    private static Set<Long> missedInThisRun(DebateState debate, String seat, String phase) {
        return debate.turnsOf(seat).stream()
                .filter(taken -> taken.turn().phase().equals(phase) && debate.isSinceLastStop(taken))
                .flatMap(taken -> taken.turn().missed().stream())
                .collect(Collectors.toSet());
    }

    private static boolean allSeatsKeepFailing(DebateState debate) {
        return debate.room().roster().ids().stream()
                .map(debate::turnsOf)
                .allMatch(turns -> turns.size() >= ABSENCES_THAT_END_A_RUN
                        && turns.subList(turns.size() - ABSENCES_THAT_END_A_RUN, turns.size()).stream()
                                .allMatch(taken -> taken.isAbsence() && debate.isSinceLastStop(taken)));
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        NextStep work = repliesOnly || allSeatsKeepFailing(debate) ? null : workDue(debate);
        TurnOutlook rest = work instanceof NextStep.Ask step
                ? outlook.from(step, firstVotesDue(debate), debate)
                : TurnOutlook.NONE;
        return Formats.followUp().next(debate, maxRounds) instanceof NextStep.Ask replies
                ? outlook.ofReplies(replies).then(rest)
                : rest;
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        return requests.stream()
                .map(new ReviewPrompts(material, debate, log)::prepare)
                .toList();
    }
}
