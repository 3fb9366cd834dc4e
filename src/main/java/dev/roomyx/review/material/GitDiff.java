package dev.roomyx.review.material;

import dev.roomyx.platform.git.Git;
import dev.roomyx.text.Utf8;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks git for the differences of a comparison. The user's config must neither change the output nor have a program run, and no
 * {@code .gitattributes} decides what is text.
 */
final class GitDiff {

    private static final String WHOLE_FILE = "--unified=" + MaterialBuilder.FILE_LIMIT_BYTES;
    private static final List<String> DIFF = List.of(
            "--literal-pathspecs",
            "-c",
            "core.bigFileThreshold=" + MaterialBuilder.FILE_LIMIT_BYTES,
            "-c",
            "diff.suppressBlankEmpty=false",
            "diff",
            "--no-ext-diff",
            "--no-textconv",
            "--no-color",
            "--find-renames",
            "--ignore-submodules=dirty");

    private final Git git;
    private final Path root;
    private final RevisionComparison comparison;

    GitDiff(Git git, Path root, RevisionComparison comparison) {
        this.git = git;
        this.root = root;
        this.comparison = comparison;
    }

    /** Lists the changed files under some paths, or all of them if there are none. */
    List<ChangedFile> list(List<String> paths) {
        return ChangedFile.parse(git.names(root, command(List.of("--raw", "--no-abbrev", "-z"), paths)));
    }

    /** Returns a patch that has the whole file, binary or not, or {@code null} if the file is past the limit. */
    @Nullable
    String patchOf(ChangedFile file) {
        List<String> paths = List.of(file.oldPath(), file.path());
        String filter = "--diff-filter=" + file.status();
        String patch = git.text(root, command(List.of(WHOLE_FILE, filter), paths));
        if (!PatchReader.isBinary(patch)) {
            return patch;
        }
        return isTooLarge(file) ? null : git.text(root, command(List.of(WHOLE_FILE, filter, "--text"), paths));
    }

    /** Returns whether both sides of a file are valid UTF-8. */
    boolean isUtf8(ChangedFile file) {
        return Utf8.isValid(
                git.bytes(root, command(List.of(WHOLE_FILE, "--text"), List.of(file.oldPath(), file.path()))));
    }

    private boolean isTooLarge(ChangedFile file) {
        for (String object : file.objects()) {
            String size = git.find(root, "cat-file", "-s", object);
            if (size != null && Long.parseLong(size) > MaterialBuilder.FILE_LIMIT_BYTES) {
                return true;
            }
        }
        return comparison.endsInWorkingTree()
                && new File(root.toFile(), file.path()).length() > MaterialBuilder.FILE_LIMIT_BYTES;
    }

    private String[] command(List<String> options, List<String> pathspecs) {
        return Stream.of(DIFF, options, comparison.arguments(), List.of("--"), pathspecs)
                .flatMap(List::stream)
                .toArray(String[]::new);
    }
}
