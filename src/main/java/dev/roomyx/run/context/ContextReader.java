package dev.roomyx.run.context;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.git.FolderReader;
import dev.roomyx.platform.git.FolderReader.LeftOut;
import dev.roomyx.platform.git.Git;
import dev.roomyx.secret.SecretFiles;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Collects a room's context from files, folders and piped text. A file that is named is always taken. A folder gives what
 * {@link FolderReader} reads of it.
 */
public final class ContextReader {
    /** The most text that one file, folder or pipe may hold. */
    public static final int LIMIT_MIB = FolderReader.LIMIT_MIB;

    private static final Pattern START_OF_A_FILES_DIFF = Pattern.compile("(?m)^(?=diff --git )");
    private static final Pattern DIFF_HEADER = Pattern.compile("(?m)diff --git .{1,1000} \"?[bwic]/(.{1,1000}?)\"?$");

    private final FolderReader folders;
    private final Map<String, String> textsByName = new LinkedHashMap<>();
    private final List<LeftOut> leftOutOfStdin = new ArrayList<>();

    /** Creates a reader that names files relative to {@code workingDirectory} where they lie below it. */
    public ContextReader(Path workingDirectory, Git git) {
        this.folders = new FolderReader(workingDirectory, git, name -> true);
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
        textsByName.putIfAbsent("stdin", withoutSecretFiles(text));
    }

    /** Takes the files of secrets out of a text that is, or holds, a diff of git's. */
    private String withoutSecretFiles(String text) {
        StringBuilder kept = new StringBuilder();
        for (String section : START_OF_A_FILES_DIFF.split(text, -1)) {
            Matcher header = DIFF_HEADER.matcher(section);
            if (header.lookingAt() && SecretFiles.holdsSecretsIfNew(header.group(1))) {
                leftOutOfStdin.add(new LeftOut(header.group(1) + " in stdin", SecretFiles.REASON));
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
        if (Files.isDirectory(path)) {
            folders.read(path);
            folders.texts().forEach(textsByName::putIfAbsent);
        } else {
            textsByName.putIfAbsent(folders.nameOf(path), Utf8.read(path, LIMIT_MIB));
        }
    }

    /** What has been taken, each file once. */
    public List<ContextText> texts() {
        return textsByName.entrySet().stream()
                .map(entry -> new ContextText(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** What has been left out of the piped text and the folders. */
    public List<LeftOut> leftOut() {
        return Stream.concat(leftOutOfStdin.stream(), folders.leftOut().stream())
                .filter(entry -> !textsByName.containsKey(entry.name()))
                .toList();
    }
}
