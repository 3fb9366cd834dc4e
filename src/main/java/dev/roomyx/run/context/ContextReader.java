package dev.roomyx.run.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects a room's context from files, folders and piped text. A file that is named is always taken. From a folder it
 * leaves out what git ignores, links, binary files and files of secrets.
 */
public final class ContextReader {
    /** The most text that one file, folder or pipe may hold. */
    public static final int LIMIT_MIB = 1;

    /** Why a file that git ignores is left out. */
    public static final String IGNORED = "ignored by git";

    private static final int LIMIT_BYTES = LIMIT_MIB << 20;
    private static final Pattern START_OF_A_FILES_DIFF = Pattern.compile("(?m)^(?=diff --git )");
    private static final Pattern DIFF_HEADER = Pattern.compile("(?m)diff --git .{1,1000} \"?[bwic]/(.{1,1000}?)\"?$");
    private static final int BYTES_THAT_SHOW_A_BINARY = 8_000;
    static final Set<String> BOOKKEEPING_FOLDERS = Set.of(".git", ".roomyx");

    /** A file or folder that no seat gets, and why, such as {@code ignored by git}. */
    public record LeftOut(String name, String reason) {}

    private final Path workingDirectory;
    private final Git git;
    private final Predicate<String> wanted;
    private final Map<String, String> textsByName = new LinkedHashMap<>();
    private final List<LeftOut> leftOut = new ArrayList<>();
    private final Set<Path> ignored = new HashSet<>();
    private long bytes;

    /** Names are given relative to {@code workingDirectory} where they lie below it. */
    public ContextReader(Path workingDirectory, Git git) {
        this(workingDirectory, git, name -> true);
    }

    /** Creates a reader that passes over the entries of a folder whose names are not {@code wanted}. */
    public ContextReader(Path workingDirectory, Git git, Predicate<String> wanted) {
        this.wanted = wanted;
        this.workingDirectory = workingDirectory;
        this.git = git;
    }

    /**
     * Adds piped text.
     *
     * @throws RoomyxException if it is empty, which usually means that the command before the pipe had nothing to say
     */
    public void addPiped(String text) {
        if (text.isBlank()) {
            throw new RoomyxException("--context - got nothing on stdin.");
        }
        take("stdin", withoutSecretFiles(text));
    }

    /** Takes the files of secrets out of a text that is, or holds, a diff of git's. */
    private String withoutSecretFiles(String text) {
        StringBuilder kept = new StringBuilder();
        for (String section : START_OF_A_FILES_DIFF.split(text, -1)) {
            Matcher header = DIFF_HEADER.matcher(section);
            if (header.lookingAt() && SecretFiles.holdsSecretsIfNew(header.group(1))) {
                leftOut.add(new LeftOut(header.group(1) + " in stdin", SecretFiles.REASON));
                kept.append(header.group())
                        .append("\n[left out: ")
                        .append(SecretFiles.REASON)
                        .append("]\n");
            } else {
                kept.append(section);
            }
        }
        return kept.toString();
    }

    /**
     * Adds a file, or the files below a folder in the order of their names.
     *
     * @throws RoomyxException if it cannot be read, is past the limit, or is a folder with no file to take
     */
    public void add(Path path) {
        if (!Files.isDirectory(path)) {
            take(nameOf(path), Utf8.read(path, LIMIT_MIB));
            return;
        }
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
            throw new RoomyxException("The folder " + nameOf(path) + " has no file that can be context"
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
            } else if (addFileOfFolder(entry)) {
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

    private String nameOf(Path path) {
        String name =
                PortableFiles.withSlashes(path.startsWith(workingDirectory) ? workingDirectory.relativize(path) : path);
        return name.isEmpty() ? "." : name;
    }

    /** What has been taken, each file once. */
    public List<ContextText> texts() {
        return textsByName.entrySet().stream()
                .map(entry -> new ContextText(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Like {@link #texts}, by their names and with their keys, for a caller that reports those and masks them itself. */
    public Map<String, String> unmaskedTexts() {
        return Collections.unmodifiableMap(textsByName);
    }

    /** What has been left out of the folders. */
    public List<LeftOut> leftOut() {
        return leftOut.stream()
                .filter(entry -> !textsByName.containsKey(entry.name()))
                .toList();
    }
}
