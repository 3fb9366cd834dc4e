package dev.roomyx.review.result;

import dev.roomyx.debate.answer.AnswerTracker;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.Goal;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.log.Severity;
import dev.roomyx.log.Spending;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a review has found so far.
 *
 * @param log the review's log, or {@code null} if there was nothing to review
 *
 * @param isOrdered whether no seq of the log repeats or falls
 * @param dropped a sentence for each finding without a place of which the log keeps no more
 * @param unplaced the other findings without a place, unless the owner has vetoed them
 * @param isFinished whether two seats have read every part, and every finding has a vote
 * @param gate the severity from which a finding fails the review, or {@code null} if none does
 * @param fixed the findings of the last review that have gone
 */
public record ReviewResult(
        @Nullable Path log,
        RoomState room,
        List<Finding> findings,
        ReviewCoverage coverage,
        boolean isOrdered,
        List<String> dropped,
        List<UnplacedFinding> unplaced,
        boolean isFinished,
        @Nullable Severity gate,
        List<SeatAgent> seats,
        Spending usage,
        ReviewPlan plan,
        List<EarlierFinding> fixed)
        implements ToJson {

    /** The warning for a log that is not {@linkplain #isOrdered ordered}. */
    public static final String OUT_OF_ORDER =
            "Warning: seqs repeat or fall, as after a merge of two branches of the log, so"
                    + " votes and vetoes may be counted for the wrong finding. \"roomyx room check\" says what to do.";

    /** The result for a change that has no file to review. */
    public static ReviewResult ofNothing(String subject, ReviewPlan plan) {
        RoomState room = new RoomState(Goal.of(subject), new Roster(List.of()));
        return new ReviewResult(
                null,
                room,
                List.of(),
                new ReviewCoverage(0, plan.leftOut(), List.of()),
                true,
                List.of(),
                List.of(),
                true,
                null,
                List.of(),
                Spending.NONE,
                plan,
                List.of());
    }

    /** Computes the result of a log, or returns {@code null} if the log is no review. */
    public static @Nullable ReviewResult of(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            ReviewPlan plan = ReviewPlan.of(snapshot);
            return plan == null ? null : of(log.path(), plan, snapshot);
        }
    }

    private static ReviewResult of(Path path, ReviewPlan plan, LogSnapshot log) {
        ReviewTracker review = new ReviewTracker();
        AnswerTracker turns = new AnswerTracker();
        for (Message message : log.after(0)) {
            review.add(message);
            turns.add(message);
        }
        return new ReviewResult(
                path,
                log.state(),
                review.findings(),
                ReviewCoverage.of(plan, review, log.state().roster()),
                log.isOrdered(),
                review.dropped(),
                review.unplaced(),
                review.isFinished(plan),
                null,
                turns.seats(log.state().roster()),
                turns.spending(),
                plan,
                review.isFinished(plan) ? review.fixed() : List.of());
    }

    /** Returns the same result, as a gate of this severity judges it. */
    public ReviewResult atGate(@Nullable Severity severity) {
        return new ReviewResult(
                log,
                room,
                findings,
                coverage,
                isOrdered,
                dropped,
                unplaced,
                isFinished,
                severity,
                seats,
                usage,
                plan,
                fixed);
    }

    /** Whether the seats have finished, no source was left unread, and no finding at the gate's severity lacks a place or a verdict. */
    public boolean isComplete() {
        return isFinished && coverage.unreadPaths().isEmpty() && !hasUnplacedAtGate() && !hasUndecidedAtGate();
    }

    /** Whether no voter could tell of a finding that would fail the gate. */
    public boolean hasUndecidedAtGate() {
        Severity threshold = gate;
        return threshold != null
                && findings.stream()
                        .anyMatch(finding ->
                                finding.isUndecided() && finding.severity().reaches(threshold));
    }

    /** Whether a finding that would fail the gate could not be checked, because it has no place. */
    public boolean hasUnplacedAtGate() {
        Severity threshold = gate;
        return threshold != null
                && unplaced.stream()
                        .anyMatch(finding -> finding.mark().severity().reaches(threshold));
    }

    /** Returns how many findings have no place, and have not been vetoed. */
    public int countWithoutAPlace() {
        return dropped.size() + unplaced.size();
    }

    /** The findings that have a status. */
    public List<Finding> findings(FindingStatus status) {
        return findings.stream().filter(finding -> finding.status() == status).toList();
    }

    /** Whether a confirmed finding is at least as severe as {@code threshold}. */
    public boolean hasConfirmed(Severity threshold) {
        return findings(FindingStatus.CONFIRMED).stream()
                .anyMatch(finding -> finding.severity().reaches(threshold));
    }

    /** Whether the review is complete, and has neither a confirmed finding nor one without a place. */
    public boolean isClean() {
        return isComplete() && unplaced.isEmpty() && !hasConfirmed(Severity.LOW);
    }

    @Override
    public JsonObject toJson() {
        List<String> warnings = Stream.concat(
                        Stream.ofNullable(isOrdered ? null : OUT_OF_ORDER), plan.warnings().stream())
                .toList();
        return new JsonObject()
                .putNullable("log", log == null ? null : log.toString())
                .put("complete", isComplete())
                .put("warnings", warnings.isEmpty() ? null : warnings)
                .put("findings", findings)
                .put("fixed", fixed)
                .put("dropped", countWithoutAPlace())
                .put("unplaced", unplaced)
                .put("not_reviewed", coverage.notReviewed())
                .put("partly_read", coverage.missed())
                .put("seats", seats)
                .put("usage", usage);
    }
}
