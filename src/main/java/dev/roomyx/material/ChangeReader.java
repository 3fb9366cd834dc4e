package dev.roomyx.material;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.context.Git;
import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the files of a change from git. */
final class ChangeReader {

    private static final String SUBMODULE_MODE = "160000";
    private static final String LINK_MODE = "120000";
    private static final String WHOLE_FILE = "--unified=" + (MaterialBuilder.FILE_LIMIT_MIB << 20);

    /** The user's config must neither change the output nor have a program run. */
    private static final List<String> DIFF = List.of(
            "--literal-pathspecs",
            "-c",
            "core.bigFileThreshold=" + MaterialBuilder.FILE_LIMIT_MIB + "m",
            "-c",
            "diff.suppressBlankEmpty=false",
            "diff",
            "--no-ext-diff",
            "--no-textconv",
            "--no-color",
            "--find-renames");

    /** One entry of {@code git diff --raw}. {@code oldPath} differs from {@code path} only after a rename. */
    private record ChangedFile(List<String> modes, char status, String oldPath, String path) {

        String describe() {
            return switch (status) {
                case 'A' -> "added";
                case 'D' -> "deleted";
                case 'R' -> "renamed from " + oldPath;
                default -> "modified";
            };
        }
    }

    private final Git git;
    private final Path root;
    private final Comparison comparison;
    private final List<String> paths;
    private final MaterialBuilder material;

    /** Creates a reader for the files under {@code paths}, which are relative to the root, or for all if there are none. */
    ChangeReader(Git git, Path root, Comparison comparison, List<String> paths) {
        this.git = git;
        this.root = root;
        this.comparison = comparison;
        this.paths = paths;
        this.material = new MaterialBuilder(Set.copyOf(paths));
    }

    /** Reads the change, without the untracked files that are roomyx's own. */
    Material read(Predicate<Path> isOwnFile) {
        List<ChangedFile> changed = listChanges();
        List<String> untracked = listUntracked().stream()
                .filter(path -> !isOwnFile.test(root.resolve(path)))
                .toList();
        MaterialBuilder.checkCount(changed.size() + untracked.size());
        changed.forEach(this::addChanged);
        untracked.forEach(this::addUntracked);
        return material.build(comparison.subject() + (paths.isEmpty() ? "" : " to " + String.join(", ", paths)));
    }

    private List<ChangedFile> listChanges() {
        List<ChangedFile> changed = new ArrayList<>();
        Iterator<String> fields =
                git.names(root, diff(List.of("--raw", "-z"), paths)).iterator();
        while (fields.hasNext()) {
            // Such as ":100644 100644 bcd1234 0123456 R86", followed by one path, or by two for a rename.
            String[] entry = fields.next().substring(1).split(" ", -1);
            char status = entry[4].charAt(0);
            String oldPath = fields.next();
            changed.add(new ChangedFile(
                    List.of(entry[0], entry[1]), status, oldPath, status == 'R' ? fields.next() : oldPath));
        }
        return changed;
    }

    private List<String> listUntracked() {
        if (!comparison.endsInWorkingTree()) {
            return List.of();
        }
        List<String> command = List.of(
                "--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", "--exclude=.roomyx/", "--");
        return git.names(root, Stream.concat(command.stream(), paths.stream()).toArray(String[]::new));
    }

    private void addChanged(ChangedFile file) {
        if (file.status() == 'U') {
            material.leaveOut(file.path(), "has a merge conflict");
        } else if (file.modes().contains(SUBMODULE_MODE)) {
            material.leaveOut(file.path(), "a submodule");
        } else if (file.modes().contains(LINK_MODE)) {
            material.leaveOut(file.path(), "a link");
        } else if (material.admits(file.path(), file.oldPath())) {
            addPatchOf(file);
        }
    }

    private void addPatchOf(ChangedFile file) {
        List<String> options = List.of(WHOLE_FILE, "--diff-filter=" + file.status());
        String patch = git.text(root, diff(options, List.of(file.oldPath(), file.path())));
        if (patch.isEmpty() && file.path().contains("\uFFFD")) {
            material.leaveOut(file.path(), "its name is not UTF-8");
            return;
        }
        material.addPatch(file.path(), file.describe(), patch);
    }

    private void addUntracked(String path) {
        Path file = root.resolve(path);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            material.leaveOut(path, path.endsWith("/") ? "another repository" : "a link");
        } else if (material.admits(path, path)) {
            int limit = MaterialBuilder.FILE_LIMIT_MIB << 20;
            try (InputStream in = Files.newInputStream(file)) {
                byte[] content = in.readNBytes(limit + 1);
                String text = new String(content, UTF_8);
                if (content.length > limit) {
                    material.leaveOut(path, MaterialBuilder.TOO_LARGE);
                } else if (text.contains("\0")) {
                    material.leaveOut(path, "binary, or UTF-16");
                } else {
                    material.addNew(path, text);
                }
            } catch (IOException e) {
                throw RoomyxException.cannot("read", file, e);
            }
        }
    }

    private String[] diff(List<String> options, List<String> pathspecs) {
        return Stream.of(DIFF, options, comparison.arguments(), List.of("--"), pathspecs)
                .flatMap(List::stream)
                .toArray(String[]::new);
    }
}
