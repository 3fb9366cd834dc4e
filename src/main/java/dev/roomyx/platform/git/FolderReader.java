package dev.roomyx.platform.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.secret.SecretFiles;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text files below a folder, in the order of their names. It leaves out what git ignores, links, binary files and files
 * of secrets. The texts still hold any keys that are in them.
 */
public final class FolderReader {
    /** The most text that one folder may hold. */
    public static final int LIMIT_MIB = 1;

    /** Why a file that git ignores is left out. */
    public static final String IGNORED = "ignored by git";

    /** The names of git's and roomyx's own folders, which are passed over. */
    public static final Set<String> BOOKKEEPING_FOLDERS = Set.of(".git", ".roomyx");

    private static final int LIMIT_BYTES = LIMIT_MIB << 20;
    private static final int BYTES_THAT_SHOW_A_BINARY = 8_000;

    /** A file or folder that is not read, and why, such as {@code ignored by git}. */
    public record LeftOut(String name, String reason) {}

    private final Path workingDirectory;
    private final Git git;
    private final Predicate<String> wanted;
    private final Predicate<Path> takenElsewhere;
    private final Map<String, String> textsByName = new LinkedHashMap<>();
    private final List<LeftOut> leftOut = new ArrayList<>();
    private final Set<Path> ignored = new HashSet<>();
    private long bytes;

    /** Creates a reader that passes over the entries whose names are not {@code wanted}. */
    public FolderReader(Path workingDirectory, Git git, Predicate<String> wanted) {
        this(workingDirectory, git, wanted, file -> false);
    }

    /** Creates a reader that first offers each file to {@code takenElsewhere}, and does not read those that it takes. */
    public FolderReader(Path workingDirectory, Git git, Predicate<String> wanted, Predicate<Path> takenElsewhere) {
        this.takenElsewhere = takenElsewhere;
        this.workingDirectory = workingDirectory;
        this.git = git;
        this.wanted = wanted;
    }

    /**
     * Reads one more folder.
     *
     * @throws RoomyxException if it cannot be read, is past the limit, or has no file to take
     */
    public void read(Path path) {
        read(path, "The folder " + nameOf(path));
    }

    /** Like {@link #read(Path)}, with other words for the folder in an error. */
    public void read(Path path, String description) {
        int leftOutBefore = leftOut.size();
        if (Git.isInRepository(FileNames.real(path))) {
            ignored.addAll(git.ignoredIn(path));
        }
        if (addFolder(path, path, bytes + LIMIT_BYTES) == 0) {
            String reasons = leftOut.stream()
                    .skip(leftOutBefore)
                    .map(LeftOut::reason)
                    .distinct()
                    .collect(joining(", "));
            throw new RoomyxException(description + " has no file that can be context"
                    + (reasons.isEmpty() ? "." : " (" + reasons + "). Name the files that you mean."));
        }
    }

    /** Returns how many files it took. */
    private int addFolder(Path folder, Path named, long maxBytes) {
        int taken = 0;
        for (Path entry : list(folder)) {
            if (!wanted.test(nameOf(entry))) {
                continue;
            }
            String reason = reasonToLeaveOut(entry);
            if (reason != null) {
                leftOut.add(new LeftOut(
                        nameOf(entry) + (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) ? "/" : ""), reason));
            } else if (Files.isDirectory(entry)) {
                if (Files.exists(entry.resolve(".git"))) {
                    ignored.addAll(git.ignoredIn(entry));
                }
                taken += addFolder(entry, named, maxBytes);
            } else if (takenElsewhere.test(entry) || addFileOfFolder(entry)) {
                taken++;
            }
            if (bytes > maxBytes) {
                throw new RoomyxException("The text in " + nameOf(named) + " is past the limit of " + LIMIT_MIB
                        + " MiB. Name fewer files.");
            }
        }
        return taken;
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry ->
                            !BOOKKEEPING_FOLDERS.contains(entry.getFileName().toString()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw RoomyxException.cannot("read", folder, e);
        }
    }

    private @Nullable String reasonToLeaveOut(Path entry) {
        if (ignored.contains(entry) || ignored.contains(entry.getParent())) {
            return IGNORED;
        }
        if (!Files.isDirectory(entry) && SecretFiles.mayHoldSecrets(nameOf(entry))) {
            return SecretFiles.REASON;
        }
        if (PortableFiles.isLink(entry)) {
            return "a link";
        }
        return Files.isDirectory(entry) || Files.isRegularFile(entry) ? null : "not a regular file";
    }

    private boolean addFileOfFolder(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(LIMIT_BYTES + 1);
            if (!isBinary(content)) {
                if (content.length > LIMIT_BYTES) {
                    throw new RoomyxException(nameOf(file) + " is larger than the limit of " + LIMIT_MIB + " MiB.");
                }
                take(
                        nameOf(file),
                        Utf8.decode(ByteBuffer.wrap(content)).toString().replace("\r\n", "\n"));
                return true;
            }
        } catch (CharacterCodingException e) {
            // It is left out, as a binary file is.
        } catch (IOException e) {
            throw RoomyxException.cannot("read", file, e);
        }
        leftOut.add(new LeftOut(nameOf(file), "binary, or not UTF-8"));
        return false;
    }

    /** As for git, a file is binary if it has a NUL near its start. */
    private static boolean isBinary(byte[] content) {
        return IntStream.range(0, Math.min(content.length, BYTES_THAT_SHOW_A_BINARY))
                .anyMatch(index -> content[index] == 0);
    }

    private void take(String name, String text) {
        if (textsByName.putIfAbsent(name, text) == null) {
            bytes += name.length() + text.getBytes(UTF_8).length;
        }
    }

    /** Returns a file's name, which is relative to the working directory if the file lies below that. */
    public String nameOf(Path path) {
        String name =
                PortableFiles.withSlashes(path.startsWith(workingDirectory) ? workingDirectory.relativize(path) : path);
        return name.isEmpty() ? "." : name;
    }

    /** Returns the texts of all the folders that have been read, by the files' names. */
    public Map<String, String> texts() {
        return Collections.unmodifiableMap(textsByName);
    }

    /** Returns what has been left out of those folders. */
    public List<LeftOut> leftOut() {
        return leftOut.stream()
                .filter(entry -> !textsByName.containsKey(entry.name()))
                .toList();
    }
}
