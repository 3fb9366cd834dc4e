package dev.roomyx.review;

import dev.roomyx.answer.AnswerTracker;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Goal;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Omission;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Severity;
import dev.roomyx.log.Spending;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a review has found so far.
 *
 * @param log the review's log, or {@code null} if there was nothing to review
 * @param reviewedFiles how many files at least one seat has read in full
 * @param notReviewed the files that were left out, and those that no seat has read
 * @param partlyRead a sentence for each seat that has missed a part which others have read
 * @param isOrdered whether no seq of the log repeats or falls
 * @param dropped a sentence for each finding that was dropped because its quote is not in the file
 * @param isComplete whether every part has been read and every finding has a vote
 */
public record ReviewResult(
        @Nullable Path log,
        RoomState room,
        List<Finding> findings,
        long reviewedFiles,
        List<Omission> notReviewed,
        List<String> partlyRead,
        boolean isOrdered,
        List<String> dropped,
        boolean isComplete,
        Spending usage)
        implements ToJson {

    /** The warning for a log that is not {@linkplain #isOrdered ordered}. */
    public static final String OUT_OF_ORDER =
            "Warning: seqs repeat or fall, as after a merge of two branches of the log, so"
                    + " votes and vetoes may be counted for the wrong finding. \"roomyx room check\" says what to do.";

    /** The result for a change that has no file to review. */
    public static ReviewResult ofNothing(String subject, List<Omission> leftOut) {
        RoomState room = new RoomState(Goal.of(subject), new Roster(List.of()));
        return new ReviewResult(null, room, List.of(), 0, leftOut, List.of(), true, List.of(), true, Spending.NONE);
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
        AnswerTracker spending = new AnswerTracker();
        for (Message message : log.after(0)) {
            review.add(message);
            spending.add(message);
        }
        List<Finding> findings = review.findings();
        List<Omission> unread = unreadFiles(plan, review);
        return new ReviewResult(
                path,
                log.state(),
                findings,
                plan.fileCount() - unread.size(),
                Stream.concat(unread.stream(), plan.leftOut().stream()).toList(),
                describeMissedParts(plan, review, log.state().roster()),
                log.isOrdered(),
                review.dropped(),
                isComplete(plan, review),
                spending.spending());
    }

    /** Whether every part of a plan has been read, and every finding has a vote. */
    public static boolean isComplete(ReviewPlan plan, ReviewTracker review) {
        return unreadFiles(plan, review).isEmpty() && review.findings().stream().noneMatch(Finding::isUnverified);
    }

    private static List<Omission> unreadFiles(ReviewPlan plan, ReviewTracker review) {
        return IntStream.range(0, plan.parts().size())
                .filter(index -> review.readersOf(index + 1L).isEmpty())
                .mapToObj(plan.parts()::get)
                .flatMap(List::stream)
                .distinct()
                .map(path -> new Omission(path, "no seat has read all of it"))
                .toList();
    }

    private static List<String> describeMissedParts(ReviewPlan plan, ReviewTracker review, Roster roster) {
        int parts = plan.parts().size();
        List<String> sentences = new ArrayList<>();
        for (String seat : roster.ids()) {
            long missed = LongStream.rangeClosed(1, parts)
                    .mapToObj(review::readersOf)
                    .filter(readers -> !readers.isEmpty() && !readers.contains(seat))
                    .count();
            if (missed > 0) {
                String what = missed == parts ? "the material" : missed + " of the " + parts + " parts";
                sentences.add(roster.nameOf(seat) + " has not read " + what + ".");
            }
        }
        return sentences;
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

    /** Whether the review is complete, and has confirmed no finding. */
    public boolean isClean() {
        return isComplete && !hasConfirmed(Severity.LOW);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .putNullable("log", log == null ? null : log.toString())
                .put("complete", isComplete)
                .put("warnings", isOrdered ? null : List.of(OUT_OF_ORDER))
                .put("findings", findings)
                .put("dropped", dropped.size())
                .put("not_reviewed", notReviewed)
                .put("usage", usage);
    }
}
