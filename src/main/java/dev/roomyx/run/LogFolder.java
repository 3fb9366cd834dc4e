package dev.roomyx.run;

import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;

/** The folder in which rooms get their logs when nobody names one: the project's, or with no project the home folder's. */
public final class LogFolder {
    private static final int MAX_SLUG_CHARS = 48;

    private final ProjectLayout project;

    /** The folder of the project that a command runs in, or of the home folder if it runs in none. */
    public LogFolder(CommandEnvironment environment) {
        this(RunEnvironment.of(environment));
    }

    /** The folder of the project that a run is asked for in, or of the home folder if that is none. */
    public LogFolder(RunEnvironment environment) {
        this(nearestOrHome(environment.project(), environment.home()));
    }

    /** The folder of this project, whether or not that exists yet. */
    public LogFolder(ProjectLayout project) {
        this.project = project;
    }

    private static ProjectLayout nearestOrHome(ProjectLayout nearest, Path home) {
        return Files.isDirectory(nearest.directory()) ? nearest : ProjectLayout.in(home);
    }

    /** The registry that goes with the folder. Using it makes no project of the working directory. */
    public Path registry() {
        return project.registry();
    }

    /** The config that goes with the folder. */
    public Path config() {
        return project.config();
    }

    /** The folder itself, which need not exist. */
    public Path folder() {
        return beside(project.registry());
    }

    /** Returns the folder of logs that goes with a project's registry. */
    public static Path beside(Path registry) {
        return registry.resolveSibling("logs");
    }

    /** A path that no file has yet, such as {@code 2026-01-02-which-job-queue-k3x9.jsonl}. */
    public Path newLog(String goal, Clock clock) {
        String plain = Normalizer.normalize(
                        SafeText.excerpt(SecretScanner.mask(goal), 4 * MAX_SLUG_CHARS), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "");
        StringBuilder stem = new StringBuilder(
                LocalDate.now(clock.withZone(ZoneId.systemDefault())).toString());
        int limit = stem.length() + MAX_SLUG_CHARS;
        for (String word : plain.toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1)) {
            if (stem.length() + word.length() >= limit) {
                break;
            }
            if (!word.isEmpty()) {
                stem.append('-').append(word);
            }
        }
        Path log;
        do {
            // The random part keeps two commands that ask the same at the same moment apart.
            log = folder().resolve(RandomIds.random(stem + "-", 4) + ".jsonl");
        } while (Files.exists(log));
        return log;
    }

    /** Returns the project that a folder belongs to: its git working tree, else the nearest folder with a {@code .roomyx}, else itself. */
    public static Path projectOf(Path directory, Path home) {
        Path real = FileNames.real(directory);
        return requireNonNullElseGet(
                Git.workingTreeOf(real), () -> ProjectLayout.find(real, home).root());
    }
}
