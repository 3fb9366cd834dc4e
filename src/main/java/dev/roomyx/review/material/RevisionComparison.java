package dev.roomyx.review.material;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.lookup.RepositoryState;
import dev.roomyx.platform.git.Git;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a change. Revisions are object ids, so nothing that a user typed can be an option.
 *
 * @param subject what it is in words, such as "the staged changes"
 * @param base the commit or tree before the change
 * @param target how {@code git diff} is told the side after the change: by an id or {@code --cached}, or {@code null} for the working
 *     tree
 * @param description the text of a pull request, or {@code null} for any other change
 */
record RevisionComparison(
        String subject,
        String base,
        @Nullable String target,
        @Nullable String description) {
    private static final String MAX_COMMITS = "30";

    RevisionComparison(String subject, String base, @Nullable String target) {
        this(subject, base, target, null);
    }

    /** Returns the same comparison as a pull request. */
    RevisionComparison describedAs(String name, String text) {
        return new RevisionComparison(name, base, target, text);
    }

    /** Returns the messages of the change's latest commits, oldest first. */
    String commitMessages(Git git, Path root) {
        if (isStaged()) {
            return "";
        }
        String messages = git.find(
                root,
                "log",
                "--no-merges",
                "--no-show-signature",
                "--encoding=UTF-8",
                "--reverse",
                "--max-count",
                MAX_COMMITS,
                "--format=%B",
                base + ".." + requireNonNullElse(target, "HEAD"),
                "--");
        return requireNonNullElse(messages, "");
    }

    /** Returns the state after the change, or {@code null} if that is no commit, as when two folders are compared. */
    @Nullable
    RepositoryState state(Git git, Path root) {
        if (target == null) {
            return RepositoryState.ofWorkingTree(git, root);
        }
        if (isStaged()) {
            return RepositoryState.ofIndex(git, root);
        }
        String commit = git.find(root, "rev-parse", "--verify", "--quiet", target + "^{commit}");
        return commit == null ? null : RepositoryState.of(commit);
    }

    private boolean isStaged() {
        return "--cached".equals(target);
    }

    /** Whether untracked files are part of the change. */
    boolean endsInWorkingTree() {
        return target == null;
    }

    /** What {@code git diff} is given. */
    List<String> arguments() {
        return target == null ? List.of(base) : List.of(base, target);
    }
}
