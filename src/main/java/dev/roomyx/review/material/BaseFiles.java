package dev.roomyx.review.material;

import static java.util.Objects.requireNonNull;

import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.text.Utf8;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a repository's files as they were before a change, so that the change cannot set the terms of its own review. */
public final class BaseFiles {

    private static final int SETTINGS_LIMIT_MIB = 1;

    private final Git git;
    private final Path root;
    private final @Nullable String base;

    /**
     * Creates a reader for the working tree at {@code root}.
     *
     * @param base the id of the commit or tree before the change, or {@code null} if none is known, which counts as an empty one
     */
    public BaseFiles(Git git, Path root, @Nullable String base) {
        this.git = git;
        this.root = root;
        this.base = base != null && base.matches("\\p{XDigit}+") ? base : null;
    }

    /**
     * Returns the text of a file of settings, or {@code null} if there is none. A file that git does not track is the user's own, and is
     * read as it stands. Any other is read from the base.
     */
    public @Nullable String read(Path file) {
        if (Files.isRegularFile(file) && !git.tracks(root, file)) {
            return Utf8.read(file, SETTINGS_LIMIT_MIB);
        }
        if (base == null || !file.startsWith(root)) {
            return null;
        }
        String path = PortableFiles.withSlashes(root.relativize(file));
        ByteBuffer content = git.fileAt(root, base, path);
        return content == null ? null : Utf8.text(content, path + " in the base of the change");
    }

    /** Returns those of some paths that the base's {@code .gitignore} files cover, if the working tree's differ from them. */
    Set<String> ignoredAmong(List<String> paths) {
        if (base == null
                || git.names(
                                root,
                                "diff",
                                "--name-only",
                                "--no-renames",
                                "-z",
                                base,
                                "--",
                                ":(glob,icase)**/.gitignore")
                        .isEmpty()) {
            return Set.of();
        }
        try (ScratchFolder scratch = new ScratchFolder("roomyx-base")) {
            for (String path : git.names(root, "ls-tree", "-r", "--name-only", "-z", base)) {
                if (("/" + path).endsWith("/.gitignore")
                        && scratch.path().resolve(path).normalize().startsWith(scratch.path())) {
                    AtomicFile.at(scratch.path().resolve(path))
                            .disposable()
                            .write(git.text(root, "cat-file", "blob", base + ":" + path));
                }
            }
            String gitFolder = requireNonNull(git.find(root, "rev-parse", "--absolute-git-dir"));
            return Set.copyOf(
                    git.ignoredAmong(paths, scratch.path(), "--git-dir=" + gitFolder, "--work-tree=" + scratch.path()));
        }
    }
}
