package dev.roomyx.review.result;

import dev.roomyx.log.OmittedFile;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.Roster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much of a change a review has read, and who missed what.
 *
 * @param reviewedFiles how many files enough seats have read in full
 * @param notReviewed the files that were left out, and those that too few seats have read
 * @param missed an entry for each seat that has not done all its work
 */
public record ReviewCoverage(long reviewedFiles, List<OmittedFile> notReviewed, List<MissedWork> missed) {

    static ReviewCoverage of(ReviewPlan plan, ReviewTracker review, Roster roster) {
        Map<String, OmittedFile> notReviewed = new LinkedHashMap<>();
        for (String path : pathsIn(
                plan, part -> !review.isRead(part) && review.readersOf(part).isEmpty())) {
            notReviewed.put(path, OmittedFile.unread(path, "no seat has read all of it"));
        }
        for (String path : pathsIn(plan, part -> !review.isRead(part))) {
            notReviewed.putIfAbsent(path, OmittedFile.unread(path, "only one seat has read all of it"));
        }
        plan.leftOut().forEach(omission -> notReviewed.putIfAbsent(omission.path(), omission));
        long reviewed = Stream.concat(pathsIn(plan, part -> true).stream(), plan.basis().unchanged().stream())
                .filter(path -> !notReviewed.containsKey(path))
                .count();
        List<MissedWork> missed = roster.ids().stream()
                .map(seat -> missedBy(seat, plan, review))
                .filter(work -> !work.paths().isEmpty() || !work.votes().isEmpty())
                .toList();
        return new ReviewCoverage(reviewed, List.copyOf(notReviewed.values()), missed);
    }

    /** Returns the paths of the files that should have been read, and were not. */
    public List<String> unreadPaths() {
        return notReviewed.stream()
                .filter(OmittedFile::isUnread)
                .map(OmittedFile::path)
                .toList();
    }

    private static MissedWork missedBy(String seat, ReviewPlan plan, ReviewTracker review) {
        List<Long> votes = review.openReports().stream()
                .filter(report -> review.owesVote(seat, report))
                .map(ReportedFinding::seq)
                .toList();
        return new MissedWork(
                seat, pathsIn(plan, part -> !review.readersOf(part).contains(seat)), votes);
    }

    /** Returns the files of the parts with the wanted numbers, each once. */
    private static List<String> pathsIn(ReviewPlan plan, IntPredicate wanted) {
        return IntStream.rangeClosed(1, plan.parts().size())
                .filter(wanted)
                .mapToObj(part -> plan.parts().get(part - 1))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
