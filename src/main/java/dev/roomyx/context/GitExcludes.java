package dev.roomyx.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.process.PortableFiles;
import dev.roomyx.storage.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps roomyx's private files out of {@code git add}. It uses the repository's {@code info/exclude}, so it needs no {@code roomyx init},
 * and changes no file of the project.
 */
public final class GitExcludes {

    private final Git git;

    /** Creates an editor that runs this git. */
    public GitExcludes(Git git) {
        this.git = git;
    }

    /**
     * Has git ignore a path, and every other whose name starts with it, such as a backup. Outside a repository this does nothing.
     *
     * @param file need not exist, but its folder is created
     */
    public void add(Path file) {
        Path real = inRealFolder(file);
        Path root = Git.workingTreeOf(real);
        if (root == null) {
            return;
        }
        String path = PortableFiles.withSlashes(root.relativize(real));
        String excludes = git.find(root, "rev-parse", "--git-path", "info/exclude");
        if (excludes != null && !git.ignores(root, real)) {
            append(
                    root.resolve(excludes),
                    "/" + path.replaceAll("[\\\\*?\\[]", "\\\\$0").replaceAll("\\R", "?") + "*");
        }
    }

    /**
     * Like {@link #add}, for a file that must never be staged.
     *
     * @throws RoomyxException if git would stage it all the same, since it tracks the file or a {@code .gitignore} takes it back in
     */
    public void require(Path file) {
        add(file);
        Path real = inRealFolder(file);
        Path root = Git.workingTreeOf(real);
        if (root == null || git.find(root, "rev-parse", "--git-dir") == null) {
            return;
        }
        if (git.tracks(root, real)) {
            throw new RoomyxException(
                    "git tracks " + file
                            + ", which is to hold private text. Remove it with `git rm`, or name a --log and a --registry outside the repository.");
        }
        if (!git.ignores(root, real)) {
            throw new RoomyxException(
                    "A .gitignore has git stage " + file
                            + ", which is to hold private text. Remove its line that starts with !, or name a --log and a --registry outside the repository.");
        }
    }

    private static Path inRealFolder(Path file) {
        return FileNames.real(FileNames.createFolder(FileNames.directoryOf(file)))
                .resolve(file.getFileName());
    }

    /** Appends in one write, since other rooms may be starting. */
    private static void append(Path excludes, String pattern) {
        FileNames.createFolder(FileNames.directoryOf(excludes));
        try {
            String before = Files.exists(excludes) ? new String(Files.readAllBytes(excludes), UTF_8) : "";
            if (before.lines().noneMatch(pattern::equals)) {
                String start = before.isEmpty() || before.endsWith("\n") ? "" : "\n";
                Files.writeString(
                        excludes, start + pattern + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw RoomyxException.cannot("append to", excludes, e);
        }
    }
}
