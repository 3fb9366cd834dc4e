package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.review.material.BaseFiles;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.RoomDefaults;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a run takes from the user's folders. */
record ProjectSettings(RoomDefaults defaults, PersonaLibrary personas) {

    /** Reads the settings as they stand. */
    static ProjectSettings current(RunEnvironment environment) {
        Path config = new LogFolder(environment).config();
        return new ProjectSettings(
                RoomDefaults.read(config, environment.home()),
                new PersonaLibrary(environment.project(), environment.home()));
    }

    /**
     * Reads the settings of a review, on which the change under review must have no say. A file that git tracks is read as it was at
     * {@code base}, and one that the base lacks does not hide the config above it.
     */
    static ProjectSettings before(@Nullable String base, RunEnvironment environment) {
        Path directory = FileNames.real(environment.workingDirectory());
        Path root = Git.workingTreeOf(directory);
        if (root == null) {
            return current(environment);
        }
        BaseFiles files = new BaseFiles(new Git(environment.variables()), root, base);
        Path home = FileNames.real(environment.home());
        PersonaLibrary personas =
                new PersonaLibrary(environment.project(), home, file -> readPersona(file, files, environment));
        RoomDefaults user = RoomDefaults.ofHome(home);
        for (Path folder = directory; folder != null && !folder.equals(home); folder = folder.getParent()) {
            Path config = ProjectLayout.in(folder).config();
            String text = files.read(config);
            noteIfChanged(config, text, environment);
            if (text != null) {
                return new ProjectSettings(parse(text, config).over(user), personas);
            }
        }
        return new ProjectSettings(user, personas);
    }

    private static RoomDefaults parse(String text, Path config) {
        try {
            return RoomDefaults.parse(text, config);
        } catch (RoomyxException e) {
            throw new RoomyxException(
                    e.getMessage()
                            + " If git tracks it, a review reads it from the base of the change, so it must be mended there.",
                    e);
        }
    }

    private static String readPersona(Path file, BaseFiles files, RunEnvironment environment) {
        String text = files.read(file);
        if (text == null) {
            throw new RoomyxException(
                    "The persona " + environment.shellWord(file)
                            + " is not in the base of the change, which must not instruct its own reviewers. To use it, name a copy that git does not track.");
        }
        noteIfChanged(file, text, environment);
        return text;
    }

    private static void noteIfChanged(Path file, @Nullable String used, RunEnvironment environment) {
        if (Files.isRegularFile(file) && (used == null || !used.equals(Utf8.read(file, 1)))) {
            environment.note(SafeText.line(
                    "Note: the change to " + environment.shellWord(file) + " does not apply to its own review."));
        }
    }
}
