package dev.roomyx.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialReader;
import dev.roomyx.review.memory.ReviewRecall;
import dev.roomyx.review.pull.PullRequestReview;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.run.ReviewOpening;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunInputs;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code review} has been told to review.
 *
 * @param pullRequest {@code null} unless it is one
 */
record ReviewTarget(ReviewOpening opening, @Nullable PullRequestReview pullRequest) {
    private static final int PATCH_LIMIT_MIB = 16;

    /** Returns the text that a stored review began with. */
    static ReviewTarget of(Room stored) {
        return new ReviewTarget(
                new ReviewOpening(RunFormat.materialOf(stored.log()), null, ReviewRecall.local(false)), null);
    }

    /** Reads the pull request, the patch, the change or the files that the arguments name. */
    static ReviewTarget read(ReviewFlags flags, List<String> arguments, CommandEnvironment environment) {
        RunInputs inputs = new RunInputs(RunEnvironment.of(environment));
        MaterialReader reader = inputs.newMaterialReader(flags.exclude(), flags.log());
        List<Path> paths = arguments.stream().map(environment::resolve).toList();
        if (flags.pr() != null) {
            PullRequestReview pullRequest =
                    PullRequestReview.open(flags.pr(), environment.workingDirectory(), environment.variables());
            Material material = pullRequest.material(reader, paths);
            return new ReviewTarget(
                    new ReviewOpening(material, flags.focus(), pullRequest.recall(flags.fresh(), environment::note)),
                    pullRequest);
        }
        Material material = arguments.contains("-")
                ? reader.patch(readPatch(environment))
                : inputs.material(flags.scope(paths), flags.log());
        return new ReviewTarget(new ReviewOpening(material, flags.focus(), ReviewRecall.local(flags.fresh())), null);
    }

    /** A patch has its files' own bytes, so the review names a file that is not UTF-8, and goes on. */
    private static String readPatch(CommandEnvironment environment) {
        String text = new String(Utf8.readBytes(environment.pipedStdin(), "stdin", PATCH_LIMIT_MIB), UTF_8);
        if (text.startsWith("\uFFFD\uFFFD")) {
            throw new RoomyxException(
                    "The patch is UTF-16, as Windows PowerShell saves it. Write it with `git diff --output=<file>` instead.");
        }
        return text.replaceFirst("^\uFEFF", "");
    }

    /** Posts a result if the flags ask for that. */
    void post(ReviewResult result, ReviewFlags flags, CommandEnvironment environment) {
        if (flags.post() && pullRequest != null) {
            environment.note(pullRequest.post(opening.material(), result));
        }
    }
}
