package dev.roomyx.review.material;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a change. Revisions are object ids, so nothing that a user typed can be an option.
 *
 * @param subject what it is in words, such as "the staged changes"
 * @param base the commit or tree before the change
 * @param target how {@code git diff} is told the side after the change: by an id or {@code --cached}, or {@code null} for the working
 *     tree
 */
record RevisionComparison(
        String subject, String base, @Nullable String target) {

    /** Whether untracked files are part of the change. */
    boolean endsInWorkingTree() {
        return target == null;
    }

    /** What {@code git diff} is given. */
    List<String> arguments() {
        return target == null ? List.of(base) : List.of(base, target);
    }
}
