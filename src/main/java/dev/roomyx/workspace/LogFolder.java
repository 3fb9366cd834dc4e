package dev.roomyx.workspace;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The folder in which rooms get their logs when nobody names one: the project's, or with no project the home folder's. */
public final class LogFolder {
    private static final int MAX_SLUG_CHARS = 48;

    private final ProjectLayout project;

    /** The folder of the project that a command runs in, or of the home folder if it runs in none. */
    public LogFolder(CommandEnvironment environment) {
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
        return project.directory().resolve("rooms/logs");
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

    /**
     * The log that was written to last, among those in the folder and those that the project has served.
     *
     * @throws RoomyxException if there is none
     */
    public Path latestLog(RoomService rooms, Predicate<Path> wanted) {
        List<Path> logs = new ArrayList<>();
        rooms.history().rooms().forEach(room -> logs.add(Path.of(room.logPath())));
        rooms.workspace().registry().entries().forEach(entry -> logs.add(entry.log()));
        if (Files.isDirectory(folder())) {
            try (Stream<Path> files = Files.list(folder())) {
                files.filter(file -> file.toString().endsWith(".jsonl")).forEach(logs::add);
            } catch (IOException e) {
                throw RoomyxException.cannot("read", folder(), e);
            }
        }
        return logs.stream()
                .filter(Files::isRegularFile)
                .sorted(Comparator.comparingLong(log -> -log.toFile().lastModified()))
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> new RoomyxException("There is no room to continue in " + folder()
                        + ". Name one with --log, or leave out --continue."));
    }
}
