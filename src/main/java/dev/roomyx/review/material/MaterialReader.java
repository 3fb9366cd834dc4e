package dev.roomyx.review.material;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.debate.lookup.RepositoryFiles;
import dev.roomyx.debate.lookup.RepositoryState;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads what a user wants reviewed. Inside a repository, every path in the material is relative to its root. */
public final class MaterialReader {

    private static final int NAMES_IN_A_SUBJECT = 5;

    private final Path workingDirectory;
    private final Git git;
    private final Predicate<Path> isOwnFile;
    private final List<String> exclusions;

    /**
     * Creates a reader.
     *
     * @param isOwnFile tells a room's log, side files and report, which must not be reviewed when it is repeated
     * @param exclusions globs of the files and folders that the user leaves out
     */
    public MaterialReader(Path workingDirectory, Git git, Predicate<Path> isOwnFile, List<String> exclusions) {
        this.exclusions = exclusions;
        this.workingDirectory = FileNames.real(workingDirectory);
        this.git = git;
        this.isOwnFile = isOwnFile;
    }

    /** This branch and the working tree, against the default branch: under the paths, or all of it. */
    public Material branch(List<Path> paths) {
        return change(RevisionResolver::branch, paths);
    }

    /** What is staged under the paths, or all that is staged. */
    public Material staged(List<Path> paths) {
        return change(RevisionResolver::staged, paths);
    }

    /** The changes in a range under the paths, or all of them. */
    public Material range(String range, List<Path> paths) {
        return change(revisions -> revisions.range(range), paths);
    }

    /**
     * The changes of a pull request under the paths, or all of them. The repository must have both commits.
     *
     * @param description its title and text
     */
    public Material pullRequest(String name, String description, String base, String head, List<Path> paths) {
        return change(revisions -> revisions.range(base + "..." + head).describedAs(name, description), paths);
    }

    private Material change(Function<RevisionResolver, RevisionComparison> choose, List<Path> paths) {
        if (!Git.isInRepository(workingDirectory)) {
            throw new RoomyxException(workingDirectory
                    + " is not in a git repository. Name the files to review, as in: roomyx review docs/plan.md");
        }
        Path root = root();
        RevisionComparison comparison = choose.apply(new RevisionResolver(git, root));
        List<String> names =
                paths.stream().map(path -> nameOf(path, root)).distinct().toList();
        MaterialBuilder builder = newBuilder(names, root, comparison.base());
        new ChangeReader(git, root, comparison, builder).read(names, isOwnFile);
        String subject = comparison.subject();
        if (!names.isEmpty() && !names.contains(".")) {
            subject += ", limited to " + inWords(names);
        }
        Material material = builder.build(subject, comparison.base(), backgroundOf(comparison, builder, root));
        if (material.parts().isEmpty() && material.leftOut().isEmpty()) {
            paths.forEach(MaterialReader::requireExists);
        }
        return material;
    }

    private ChangeBackground backgroundOf(RevisionComparison comparison, MaterialBuilder material, Path root) {
        String purpose = requireNonNullElseGet(comparison.description(), () -> comparison.commitMessages(git, root));
        String branch = comparison.description() == null ? branchOf(root) : "";
        return new ChangeBackground(
                branch,
                purpose,
                TeamRules.read(git, root, comparison.base(), material.paths(), material::warn),
                comparison.state(git, root),
                exclusions,
                nameOf(workingDirectory, root));
    }

    /** Builds material that no comparison has given. Its rules and settings are those of where the branch left the default branch. */
    private Material buildBesideWorkingTree(
            MaterialBuilder material, String subject, String purpose, Path root, @Nullable String base) {
        if (!Git.isInRepository(root)) {
            return material.build(subject, null, new ChangeBackground("", purpose, Map.of(), null, exclusions, ""));
        }
        Map<String, String> rules =
                base == null ? Map.of() : TeamRules.read(git, root, base, material.paths(), material::warn);
        return material.build(
                subject,
                base,
                new ChangeBackground(
                        branchOf(root),
                        purpose,
                        rules,
                        RepositoryState.ofWorkingTree(git, root),
                        exclusions,
                        nameOf(workingDirectory, root)));
    }

    private String branchOf(Path root) {
        return requireNonNullElse(git.find(root, "symbolic-ref", "--quiet", "--short", "HEAD"), "");
    }

    private @Nullable String startOfBranch(Path root) {
        return Git.isInRepository(root) ? new RevisionResolver(git, root).startOfBranch() : null;
    }

    private MaterialBuilder newBuilder(List<String> names, Path root, @Nullable String base) {
        return new MaterialBuilder(
                Set.copyOf(names),
                new ExcludedPaths(exclusions, root, workingDirectory),
                new BulkFilter(new BaseFiles(git, root, base)));
    }

    /** A mistyped path must not pass as one without changes. */
    private static void requireExists(Path path) {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new RoomyxException(path + " does not exist, and is not part of the change.");
        }
    }

    /** The change in a unified diff, which need not have been applied. */
    public Material patch(String text) {
        boolean isInRepository = Git.isInRepository(workingDirectory);
        Path root = isInRepository ? root() : workingDirectory;
        String base = startOfBranch(root);
        MaterialBuilder material = newBuilder(List.of(), root, base);
        UnifiedPatch patch = UnifiedPatch.parse(text);
        new PatchMaterial(
                        material,
                        isInRepository
                                ? new RepositoryFiles(
                                        git, root, RepositoryState.ofWorkingTree(git, root), Map.of(), path -> false)
                                : null)
                .add(patch);
        // Patches to other files are other changes, and so have another subject.
        String subject =
                material.paths().isEmpty() ? "the patch" : "the patch to " + SafeText.abridge(material.paths());
        return buildBesideWorkingTree(material, subject, patch.preamble(), root, base);
    }

    /** Whole files as they stand. A folder gives its files as it does for {@code --context}. */
    public Material files(List<Path> paths) {
        Path root = Git.isInRepository(workingDirectory) ? root() : workingDirectory;
        List<String> names =
                paths.stream().map(path -> nameOf(path, root)).distinct().toList();
        String base = startOfBranch(root);
        MaterialBuilder material = newBuilder(names, root, base);
        FolderMaterial folders = new FolderMaterial(git, root, material, isOwnFile);
        for (String name : names) {
            Path path = root.resolve(name).normalize();
            if (Files.isDirectory(path)) {
                folders.read(path);
            } else if (material.includes(name)) {
                material.addWhole(name, Utf8.read(path, MaterialBuilder.FILE_LIMIT_MIB));
            }
        }
        folders.addAll();
        return buildBesideWorkingTree(material, subjectOfFiles(names), "", root, base);
    }

    private String subjectOfFiles(List<String> names) {
        if (names.contains(".")) {
            return Git.isInRepository(workingDirectory) ? "the whole repository" : "the whole folder";
        }
        return names.size() > NAMES_IN_A_SUBJECT ? names.size() + " files and folders" : inWords(names);
    }

    /** Lists one or more names, as in "a, b and c". */
    private static String inWords(List<String> names) {
        int last = names.size() - 1;
        return last == 0 ? names.get(0) : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    private Path root() {
        return FileNames.real(Path.of(
                git.text(workingDirectory, "rev-parse", "--show-toplevel").replaceFirst("\\R\\z", "")));
    }

    private static String nameOf(Path path, Path root) {
        Path inside = path.startsWith(root) ? path : FileNames.real(path);
        if (!inside.startsWith(root)) {
            return PortableFiles.withSlashes(path);
        }
        return inside.equals(root) ? "." : PortableFiles.withSlashes(root.relativize(inside));
    }
}
