package dev.roomyx.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.review.material.Material;
import dev.roomyx.run.context.AgentNamedFiles;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.run.context.ContextText;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the inputs that an agent or a page names, neither of which may reach outside the project. */
public final class ProjectFiles {
    private final RunEnvironment environment;

    public ProjectFiles(RunEnvironment environment) {
        this.environment = environment;
    }

    /**
     * Checks the files that an agent names, which must also pass the filter that only a person's naming lifts.
     *
     * @throws RoomyxException if one lies outside the project, or {@link AgentNamedFiles#check} refuses it
     */
    public void checkForAgent(List<String> names) {
        resolve(names).forEach(file -> AgentNamedFiles.check(file, requireRoot(), environment.git()));
    }

    /** Checks that these files and folders exist, and lie in the project. */
    public void requireInside(List<String> names) {
        names.forEach(this::resolve);
    }

    /** Reads files and folders of the project as context, and after them a text unless that is blank. */
    public List<ContextText> context(List<String> names, String text) {
        List<ContextText> context = new RunInputs(environment).context(resolve(names), text.isBlank() ? null : text);
        RunInputs.requireWithinLimit(context);
        return context;
    }

    /** Returns a reader that has taken files and folders of the project as context, and can be given more. */
    public ContextReader readerOf(List<String> names) {
        ContextReader reader = new RunInputs(environment).newContextReader();
        resolve(names).stream().distinct().forEach(reader::add);
        return reader;
    }

    /**
     * Reads what a review is about.
     *
     * @param diff a range of git's, or {@code staged}. Without it, the files are reviewed whole, or else the branch is.
     */
    public Material material(@Nullable String diff, List<String> names) {
        return material(sourceOf(diff, names), requireNonNullElse(diff, ""), names);
    }

    /**
     * Reads what a review is about. The names narrow a change, or are the files that are reviewed whole.
     *
     * @param range counts only for the source {@code RANGE}
     */
    public Material material(ReviewScope.Source source, String range, List<String> names) {
        if (source == ReviewScope.Source.RANGE && isNoRange(range)) {
            throw new SettingException(
                    RunSetting.RANGE,
                    words -> words.of(RunSetting.RANGE)
                            + " takes a range of commits such as main...HEAD, and not a path.");
        }
        List<Path> paths = names.isEmpty() ? boundsOfAChange() : resolve(names);
        return new RunInputs(environment).material(new ReviewScope(source, range, paths, List.of()), null);
    }

    /** After a colon, git takes a path, which could lie outside the project. */
    private static boolean isNoRange(String text) {
        return text.strip().contains("\n") || text.contains(":");
    }

    private static ReviewScope.Source sourceOf(@Nullable String diff, List<String> names) {
        if (diff == null) {
            return names.isEmpty() ? ReviewScope.Source.BRANCH : ReviewScope.Source.FILES;
        }
        if (isNoRange(diff)) {
            throw new RoomyxException(
                    "diff takes a range of commits such as main...HEAD, or the word staged, and not the text of a diff or a path.");
        }
        return diff.equals("staged") || diff.equals("--staged") ? ReviewScope.Source.STAGED : ReviewScope.Source.RANGE;
    }

    /** Returns the paths to which a change must be narrowed: the project's root if the repository holds more, and otherwise none. */
    private List<Path> boundsOfAChange() {
        Path root = requireRoot();
        Path repository = Git.workingTreeOf(FileNames.real(environment.workingDirectory()));
        return repository == null || repository.startsWith(root) ? List.of() : List.of(root);
    }

    private Path requireRoot() {
        Path root = FileNames.real(environment.project().root());
        if (FileNames.real(environment.home()).startsWith(root)) {
            throw new RoomyxException("This server runs in " + root
                    + ", which is no project, so it reads no files. Pass their text as context.");
        }
        return root;
    }

    private List<Path> resolve(List<String> names) {
        return names.stream().map(this::resolve).toList();
    }

    /** Returns the real path of a name, which is relative to the working directory or absolute. */
    private Path resolve(String name) {
        Path root = requireRoot();
        try {
            Path real = environment.workingDirectory().resolve(name).toRealPath();
            if (real.startsWith(root) && !name.isBlank()) {
                return real;
            }
        } catch (IOException | InvalidPathException e) {
            // The same words for both cases tell nothing about what lies outside.
        }
        throw new RoomyxException("\"" + name + "\" does not exist, or is outside the project " + root + ".");
    }
}
