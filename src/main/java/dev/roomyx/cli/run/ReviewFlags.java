package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Severity;
import dev.roomyx.review.result.ReviewOutput;
import dev.roomyx.run.LookupScope;
import dev.roomyx.run.ReviewScope;
import dev.roomyx.text.Keyword;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags that say what {@code review} reviews, and what it makes of the result. */
record ReviewFlags(
        @Option(description = "Review this branch and the working tree, as is done without paths.")
        boolean branch,

        @Option(description = "Review what is staged.") boolean staged,

        @Option(
                description =
                        "Review a range, such as v1.2..HEAD or main...HEAD, or the working tree against a commit.")
        @Nullable
        String diff,

        @Option(description = "Review a pull request on GitHub or Gitea, by its number or URL.") @Nullable
        String pr,

        @Option(description = "With --pr: post the findings there, as one review.")
        boolean post,

        @Option(description = "Leave out the files or folders that match, as in '*.min.js' or vendor/. Repeatable.")
        List<String> exclude,

        @Option(description = "What the reviewers are to look at most.") @Nullable
        String focus,

        @Option(
                description =
                        "Show the seats only the change. By default they can also read and search the repository.")
        boolean noLookups,

        @Option(
                description =
                        "Read the whole change, and not only what is new since this branch's last review. Dismissed findings stay dismissed.")
        boolean fresh,

        @Option(description = "text, markdown, json or sarif. Default: text.") @Nullable
        String format,

        @Option(description = "The same as --format json.") boolean json,

        @Option(
                description =
                        "Exit with 2 if a confirmed finding is at least this severe: high, medium or low. By default no finding fails the command.")
        @Nullable
        String failOn,

        @Option(
                longName = "continue",
                description = "Go on with the latest review, or that of --log, on the text as it was.")
        boolean continues,

        @Option(description = "The review's log. Default: a new one in .roomyx/rooms/logs.")
        @LogOrId(isReview = true)
        @Nullable
        Path log,

        @Option(description = "Watch and steer the room in the terminal while it runs.")
        boolean watch) {

    /** Refuses flags that do not go together. */
    void check(List<String> paths, CommandEnvironment environment) {
        if (staged && diff != null) {
            throw new RoomyxException("Give --staged or --diff, and not both.");
        }
        if (branch && (staged || diff != null || continues)) {
            throw new RoomyxException("--branch does not go with --staged, --diff or --continue.");
        }
        if (continues) {
            checkContinuing(paths);
        }
        checkPullRequestAndPatch(paths);
        checkOutput(environment);
    }

    private void checkContinuing(List<String> paths) {
        if (staged || diff != null || focus != null || !paths.isEmpty() || !exclude.isEmpty() || fresh) {
            throw new RoomyxException(
                    "--continue reviews what the log began with, so it takes no paths, --staged, --diff, --exclude, --focus or --fresh.");
        }
    }

    private void checkPullRequestAndPatch(List<String> paths) {
        boolean namesAChange = branch || staged || diff != null || continues;
        if (pr != null && namesAChange) {
            throw new RoomyxException(
                    "--pr does not go with --branch, --staged, --diff or --continue. To go on with its review, repeat the command.");
        }
        if (post && pr == null) {
            throw new RoomyxException("--post needs --pr, which says where to post.");
        }
        if (paths.contains("-") && (namesAChange || pr != null || paths.size() > 1)) {
            throw new RoomyxException(
                    "- reviews the patch on stdin, so it takes no paths, --branch, --staged, --diff or --pr.");
        }
    }

    /** Returns what the seats may look up. A review that goes on keeps what it had. */
    @Nullable
    LookupScope lookups() {
        if (noLookups) {
            return LookupScope.NONE;
        }
        return continues ? null : LookupScope.REPOSITORY;
    }

    private void checkOutput(CommandEnvironment environment) {
        if (json && output() != ReviewOutput.JSON) {
            throw new RoomyxException("--json does not go with --format " + format + ".");
        }
        if (watch) {
            AskFlags.requireTerminal(environment);
        }
    }

    ReviewOutput output() {
        if (format != null) {
            return ReviewOutput.parse(format);
        }
        return json ? ReviewOutput.JSON : ReviewOutput.TEXT;
    }

    /** The severity from which a confirmed finding fails the command, or {@code null} if none does. */
    @Nullable
    Severity failingSeverity() {
        return failOn == null ? null : Keyword.parse(Severity.values(), failOn, "severity");
    }

    /** Returns what is to be reviewed. Paths narrow {@code --branch}, {@code --staged} and {@code --diff}, and are otherwise whole files. */
    ReviewScope scope(List<Path> paths) {
        return new ReviewScope(source(paths), requireNonNullElse(diff, ""), paths, exclude);
    }

    private ReviewScope.Source source(List<Path> paths) {
        if (staged) {
            return ReviewScope.Source.STAGED;
        }
        if (diff != null) {
            return ReviewScope.Source.RANGE;
        }
        return branch || paths.isEmpty() ? ReviewScope.Source.BRANCH : ReviewScope.Source.FILES;
    }
}
