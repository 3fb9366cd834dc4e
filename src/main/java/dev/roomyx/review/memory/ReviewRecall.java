package dev.roomyx.review.memory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a caller says about a review's memory, beyond the logs of this machine.
 *
 * @param isFresh whether all is to be read again. Dismissals last even so.
 * @param posted the memory in roomyx's own comments on the pull request, or {@code null}
 * @param rulings the findings that people have dismissed or restored there, oldest first
 */
public record ReviewRecall(boolean isFresh, @Nullable ReviewMemory posted, List<RememberedFinding> rulings) {
    /** Returns the recall of a review that is about no pull request. */
    public static ReviewRecall local(boolean isFresh) {
        return new ReviewRecall(isFresh, null, List.of());
    }
}
