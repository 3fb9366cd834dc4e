package dev.roomyx.platform.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.PortableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps roomyx's private files out of {@code git add}. It uses the repository's {@code info/exclude}, so it needs no {@code roomyx init},
 * and changes no file of the project. Where there is no repository that git can use, it does nothing.
 */
public final class GitExcludes {

    private static final String OTHER_WAY = ", or name a --log and a --registry outside the repository.";

    private final Git git;
    private final Map<Path, Optional<Path>> excludeFilesByRoot = new ConcurrentHashMap<>();

    /** A file in a working tree, and the list of that tree's own ignore rules. */
    private record Place(Path root, Path file, Path excludes) {}

    /** Creates an editor that runs this git. */
    public GitExcludes(Git git) {
        this.git = git;
    }

    /**
     * Has git ignore a file or folder. It gives up if the repository cannot be written
     * to, as in an agent's sandbox.
     *
     * @param file need not exist, but its folder is created
     */
    public void add(Path file) {
        Place place = placeOf(file);
        try {
            if (place != null) {
                exclude(place, "");
            }
        } catch (IOException readOnly) {
            // Only a file that is required to be ignored stops a room.
        }
    }

    /**
     * Like {@link #add}, for a side file that must never be staged. It also covers the backups of that file.
     *
     * @throws RoomyxException if git would stage it all the same
     */
    public void require(Path file) {
        Place place = placeOf(file);
        if (place == null) {
            return;
        }
        if (git.tracks(place.root(), place.file())) {
            throw new RoomyxException(
                    "git tracks " + file + ", which is to hold private text. Remove it with `git rm`" + OTHER_WAY);
        }
        try {
            exclude(place, "*");
        } catch (IOException e) {
            throw new RoomyxException(
                    "Cannot have git ignore " + file + ", since " + place.excludes()
                            + " cannot be written. Add it to .gitignore" + OTHER_WAY,
                    e);
        }
        if (!git.ignores(place.root(), place.file())) {
            throw new RoomyxException("A .gitignore has git stage " + file
                    + ", which is to hold private text. Remove its line that starts with !" + OTHER_WAY);
        }
    }

    /** Removes the patterns that were added for files that are gone. One that another working tree of the repository needs stays. */
    public void remove(List<Path> files) {
        for (Path file : files) {
            Place place = Files.isDirectory(FileNames.directoryOf(file)) ? placeOf(file) : null;
            if (place != null && Files.exists(place.excludes())) {
                remove(place);
            }
        }
    }

    private void remove(Place place) {
        try {
            // Latin-1 gives every byte of the user's own lines back as it was.
            String before = Files.readString(place.excludes(), ISO_8859_1);
            String pattern = new String(patternOf(place).getBytes(UTF_8), ISO_8859_1);
            String after = before.replaceAll("(?dm)^" + Pattern.quote(pattern) + "\\*?\r?\n", "");
            if (!after.equals(before) && !existsInAnyWorkingTree(place)) {
                AtomicFile.at(FileNames.real(place.excludes())).write(after.getBytes(ISO_8859_1));
            }
        } catch (IOException e) {
            throw RoomyxException.cannot("read", place.excludes(), e);
        }
    }

    private boolean existsInAnyWorkingTree(Place place) {
        String prefix = "worktree ";
        return git.text(place.root(), "worktree", "list", "--porcelain")
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> Path.of(line.substring(prefix.length()))
                        .resolve(place.root().relativize(place.file())))
                .anyMatch(Files::exists);
    }

    private static String patternOf(Place place) {
        String path = PortableFiles.withSlashes(place.root().relativize(place.file()));
        return "/" + path.replaceAll("[\\\\*?\\[ ]", "\\\\$0").replaceAll("\\R", "?");
    }

    private @Nullable Place placeOf(Path file) {
        Path real = FileNames.real(FileNames.createFolder(FileNames.directoryOf(file)))
                .resolve(file.getFileName());
        Path root = Git.workingTreeOf(real);
        if (root == null) {
            return null;
        }
        return excludeFilesByRoot
                .computeIfAbsent(root, this::findExcludeFile)
                .map(excludes -> new Place(root, real, excludes))
                .orElse(null);
    }

    /** Asks git for a working tree's list of ignore rules. There is none if git is missing or cannot use the repository. */
    private Optional<Path> findExcludeFile(Path root) {
        try {
            return Optional.ofNullable(git.find(root, "rev-parse", "--git-path", "info/exclude"))
                    .map(root::resolve);
        } catch (RoomyxException gitIsNotInstalled) {
            return Optional.empty();
        }
    }

    /** Appends a pattern in one write, since other rooms may be starting. */
    private void exclude(Place place, String wildcard) throws IOException {
        if (git.ignores(place.root(), place.file())) {
            return;
        }
        String pattern = patternOf(place) + wildcard;
        Files.createDirectories(FileNames.directoryOf(place.excludes()));
        String before = Files.exists(place.excludes()) ? new String(Files.readAllBytes(place.excludes()), UTF_8) : "";
        if (before.lines().noneMatch(pattern::equals)) {
            String start = before.isEmpty() || before.endsWith("\n") ? "" : "\n";
            Files.writeString(
                    place.excludes(), start + pattern + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }
}
