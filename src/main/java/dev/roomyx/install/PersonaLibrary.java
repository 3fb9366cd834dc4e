package dev.roomyx.install;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Resources;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the personas that agents can play. A name is looked up in the project, then in the home directory, and then
 * among the bundled personas.
 */
public final class PersonaLibrary {
    private static final Pattern ROLE = Pattern.compile("(?m)^\\*\\*(?:Occupation|Role)[^*]*\\*\\*:? *(.+)$");
    private static final Pattern HEADING = Pattern.compile("(?m)^# +(.+)$");

    /**
     * One file of the library.
     *
     * @param name its path in the library, without {@code .md}
     * @param source {@code project}, {@code home} or {@code bundled}
     */
    public record Entry(String name, String source, Supplier<String> text) {
        /** The heading, and the occupation or role if it gives one. */
        public String summary() {
            String content = text.get();
            return SafeText.line(Stream.of(HEADING, ROLE)
                    .flatMap(pattern -> pattern.matcher(content).results().limit(1))
                    .map(match -> match.group(1))
                    .collect(joining(", ")));
        }
    }

    /** What an installation did. {@code movedTo} is where an earlier library went. */
    public record Installed(
            int written, int skipped, @Nullable Path movedTo) {}

    private final Path project;
    private final Path home;
    private final Function<Path, String> reader;

    /** Creates a library whose files are read as they stand. */
    public PersonaLibrary(ProjectLayout project, Path home) {
        this(project, home, file -> Utf8.read(file, 1));
    }

    /** Creates a library that gets the text of each file from {@code reader}. */
    public PersonaLibrary(ProjectLayout project, Path home, Function<Path, String> reader) {
        this.reader = reader;
        this.project = directoryOf(project);
        this.home = directoryOf(ProjectLayout.in(home));
    }

    public static Path directoryOf(ProjectLayout project) {
        return project.directory().resolve("personas");
    }

    private static List<String> bundledFiles() {
        return Resources.text("personas.txt").lines().toList();
    }

    /**
     * Copies the bundled personas into a directory, and keeps the files that exist.
     *
     * @param force whether to rename the whole directory to a backup first
     * @throws RoomyxException if a file cannot be written, or {@code force} would move something that is no library
     */
    public static Installed install(Path directory, boolean force, Clock clock) {
        Path movedTo = force && Files.exists(directory) ? moveAside(directory, clock) : null;
        List<String> missing = bundledFiles().stream()
                .filter(name -> !Files.exists(directory.resolve(name), LinkOption.NOFOLLOW_LINKS))
                .toList();
        for (String name : missing) {
            UserFiles.requireWritable(directory.resolve(name));
            AtomicFile.at(directory.resolve(name)).disposable().write(Resources.text("personas/" + name));
        }
        return new Installed(missing.size(), bundledFiles().size() - missing.size(), movedTo);
    }

    private static Path moveAside(Path directory, Clock clock) {
        if (!Files.isDirectory(directory) || !looksLikeLibrary(directory)) {
            throw new RoomyxException("--force moves " + directory
                    + " aside, and it does not look like a persona library. Choose a folder of its own.");
        }
        try {
            return Files.move(directory, FileNames.stamped(directory, "bak", clock));
        } catch (IOException e) {
            throw RoomyxException.cannot("move", directory, e);
        }
    }

    private static boolean looksLikeLibrary(Path directory) {
        return directory.endsWith("personas")
                || bundledFiles().stream().anyMatch(name -> Files.exists(directory.resolve(name)))
                || Files.exists(directory.resolve("founders"))
                || filesIn(directory).isEmpty();
    }

    /** Each name once, from the first library that has it, in the order of those libraries. */
    public List<Entry> list() {
        Map<String, Entry> byName = new LinkedHashMap<>();
        for (Path directory : List.of(project, home)) {
            for (Path file : filesIn(directory)) {
                String name = withoutExtension(PortableFiles.withSlashes(directory.relativize(file)));
                String source = directory.equals(home) ? "home" : "project";
                byName.putIfAbsent(name, new Entry(name, source, () -> reader.apply(file)));
            }
        }
        for (String file : bundledFiles()) {
            byName.putIfAbsent(
                    withoutExtension(file),
                    new Entry(withoutExtension(file), "bundled", () -> Resources.text("personas/" + file)));
        }
        return List.copyOf(byName.values());
    }

    /**
     * Finds a persona by name, ignoring case. It tries the whole name, then the file's name without its folders, then a
     * whole word of the name, and then any part of it.
     *
     * @throws RoomyxException if none matches, or several match equally well
     */
    public Entry find(String typed) {
        String wanted = withoutExtension(typed).toLowerCase(Locale.ROOT);
        List<Entry> all = list();
        String quoted = Pattern.quote(wanted);
        String asFileName = ".*/" + quoted;
        String asWord = "(.*[/-])?" + quoted + "([/-].*)?";
        String asAnyPart = ".*" + quoted + ".*";
        for (String regex : List.of(quoted, asFileName, asWord, asAnyPart)) {
            List<Entry> matches = all.stream()
                    .filter(entry -> entry.name().toLowerCase(Locale.ROOT).matches(regex))
                    .toList();
            if (matches.size() == 1) {
                return matches.get(0);
            }
            if (!matches.isEmpty()) {
                throw new RoomyxException("\"" + typed + "\" fits several personas: "
                        + matches.stream().limit(10).map(Entry::name).collect(joining(", ")) + ".");
            }
        }
        throw new RoomyxException("There is no persona \"" + typed + "\". `roomyx personas list` names them all.");
    }

    /**
     * Returns the text of the file of that name in {@code directory} if there is one, and otherwise that of the persona which {@link #find}
     * gives. Its keys are masked.
     *
     * @throws RoomyxException if there is no such persona, or its file is too large
     */
    public String textOf(String nameOrFile, Path directory) {
        Path file = directory.resolve(nameOrFile).normalize();
        return SecretScanner.mask(
                Files.isRegularFile(file)
                        ? reader.apply(file)
                        : find(nameOrFile).text().get());
    }

    private static List<Path> filesIn(Path directory) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(directory, 4, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> file.toString().endsWith(".md") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw RoomyxException.cannot("read", directory, e);
        } catch (UncheckedIOException e) {
            throw RoomyxException.cannot("read", directory, requireNonNull(e.getCause()));
        }
    }

    private static String withoutExtension(String name) {
        return name.replaceFirst("\\.md$", "");
    }
}
