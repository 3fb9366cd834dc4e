package dev.roomyx.run.context;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.git.FolderReader;
import dev.roomyx.platform.git.FolderReader.LeftOut;
import dev.roomyx.platform.git.Git;
import dev.roomyx.secret.SecretFiles;
import dev.roomyx.text.Utf8;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Collects a room's context from files, folders, globs and stdin. A file that is named is always taken. A folder or a glob gives
 * what {@link FolderReader} lets through, which leaves out secrets and what git ignores.
 */
public final class ContextReader {
    /** The most text that one file, folder or pipe may hold. */
    public static final int LIMIT_MIB = FolderReader.LIMIT_MIB;

    private static final Pattern START_OF_A_FILES_DIFF = Pattern.compile("(?m)^(?=diff --git )");
    private static final Pattern DIFF_HEADER = Pattern.compile("(?m)diff --git .{1,1000} \"?[bwic]/(.{1,1000}?)\"?$");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern DOCUMENT = Pattern.compile("(?is).*\\.(pdf|docx)");
    private static final Pattern DOCUMENT_OR_IMAGE = Pattern.compile("(?is).*\\.(pdf|docx|png|jpe?g|gif|webp)");

    private final Path workingDirectory;
    private final Git git;
    private final FolderReader names;
    private final Map<String, ContextText> textsByName = new LinkedHashMap<>();
    private final Set<LeftOut> leftOut = new LinkedHashSet<>();

    /** Creates a reader that names files relative to {@code workingDirectory} where they lie below it. */
    public ContextReader(Path workingDirectory, Git git) {
        this.workingDirectory = workingDirectory;
        this.git = git;
        this.names = new FolderReader(workingDirectory, git, name -> true);
    }

    /**
     * Adds what was piped in.
     *
     * @throws RoomyxException if it is empty, which usually means that the command before the pipe had nothing to say
     */
    public void addPiped(byte[] content) {
        ContextText piped = read(ContextText.PIPED, content);
        if (piped.text().isBlank()) {
            throw new RoomyxException("--context - got nothing on stdin.");
        }
        textsByName.putIfAbsent(piped.name(), withoutSecretFiles(piped));
    }

    /**
     * Adds content that was handed over and has no path, such as an upload. If its name is taken, it gets a number after that.
     *
     * @throws RoomyxException if it is empty, is past the limit or cannot be context
     */
    public void addContent(String name, byte[] content) {
        String freeName = name;
        for (int number = 2; textsByName.containsKey(freeName); number++) {
            freeName = name + " (" + number + ")";
        }
        ContextText text = read(freeName, content);
        if (text.text().isBlank()) {
            throw new RoomyxException(name + " is empty.");
        }
        textsByName.put(freeName, withoutSecretFiles(text));
    }

    /** Takes the files of secrets out of a text that is, or holds, a diff of git's. */
    private ContextText withoutSecretFiles(ContextText text) {
        StringBuilder kept = new StringBuilder();
        for (String section : START_OF_A_FILES_DIFF.split(text.text(), -1)) {
            Matcher header = DIFF_HEADER.matcher(section);
            if (header.lookingAt() && SecretFiles.holdsSecretsIfNew(header.group(1))) {
                leftOut.add(new LeftOut(header.group(1) + " in " + text.name(), SecretFiles.REASON));
                kept.append(header.group())
                        .append("\n[left out: ")
                        .append(SecretFiles.REASON)
                        .append("]\n");
            } else {
                kept.append(section);
            }
        }
        return new ContextText(text.name(), kept.toString(), text.image());
    }

    /**
     * Adds a file, or the texts and documents below a folder in the order of their names.
     *
     * @throws RoomyxException if it cannot be read, is past the limit, or is a folder with no file to take
     */
    public void add(Path path) {
        if (Files.isDirectory(path)) {
            addFolder(path, "The folder " + names.nameOf(path), name -> true, DOCUMENT);
        } else {
            addFile(path);
        }
    }

    /** Returns whether a word has a wildcard, and is not the name of a file as it stands. */
    public boolean isGlob(String word) {
        return WILDCARD.matcher(word).find()
                && !new File(word.startsWith("/") ? null : workingDirectory.toFile(), word).exists();
    }

    /**
     * Adds the files that match a glob, in which {@code **} stands for any number of folders.
     *
     * @throws RoomyxException if it is malformed, or matches no file to take
     */
    public void addGlob(String glob) {
        String slashed = glob.replace(File.separatorChar, '/');
        int start = slashed.lastIndexOf(
                        '/',
                        WILDCARD.matcher(slashed)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .start())
                + 1;
        Path folder = workingDirectory.resolve(slashed.substring(0, start)).normalize();
        String pattern = slashed.substring(start);
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        Predicate<Path> matches = matcherOf(pattern, glob);
        addFolder(
                folder,
                "The glob " + glob,
                name -> {
                    Path entry = workingDirectory.resolve(name).normalize();
                    Path relative = folder.relativize(entry);
                    return Files.isDirectory(entry) ? relative.getNameCount() < depth : matches.test(relative);
                },
                DOCUMENT_OR_IMAGE);
    }

    /** In Java's globs {@code **} stands for at least one folder, so the pattern is also tried without it. */
    private static Predicate<Path> matcherOf(String pattern, String glob) {
        try {
            List<PathMatcher> matchers = Stream.of(pattern, pattern.replace("**/", ""))
                    .map(form -> FileSystems.getDefault().getPathMatcher("glob:" + form))
                    .toList();
            return path -> matchers.stream().anyMatch(matcher -> matcher.matches(path));
        } catch (PatternSyntaxException e) {
            throw new RoomyxException(glob + " is neither a file nor a glob: " + e.getDescription() + ".", e);
        }
    }

    private void addFolder(Path folder, String description, Predicate<String> wanted, Pattern converted) {
        FolderReader reader = new FolderReader(
                workingDirectory,
                git,
                wanted,
                file -> converted.matcher(file.getFileName().toString()).matches() && tryToAdd(file));
        reader.read(folder, description);
        reader.texts().forEach((name, text) -> textsByName.putIfAbsent(name, new ContextText(name, text)));
        Set<String> explained = leftOut.stream().map(LeftOut::name).collect(Collectors.toSet());
        reader.leftOut().stream()
                .filter(entry -> !explained.contains(entry.name()))
                .forEach(leftOut::add);
    }

    private boolean tryToAdd(Path file) {
        try {
            addFile(file);
            return true;
        } catch (RoomyxException unusable) {
            leftOut.add(new LeftOut(names.nameOf(file), unusable.getMessage().replace(names.nameOf(file), "it")));
            return false;
        }
    }

    private void addFile(Path file) {
        String name = names.nameOf(file);
        try (InputStream in = Files.newInputStream(file)) {
            textsByName.putIfAbsent(name, read(name, Utf8.readBytes(in, name, ContextFiles.FILE_LIMIT_MIB)));
        } catch (IOException e) {
            throw RoomyxException.cannot("read", file, e);
        }
    }

    private ContextText read(String name, byte[] content) {
        return ContextFiles.read(name, content, page -> leftOut.add(new LeftOut(page, "no text, as in a scan")));
    }

    /** What has been taken, each file once. */
    public List<ContextText> texts() {
        return List.copyOf(textsByName.values());
    }

    /** What has been left out of stdin, the folders and the documents. */
    public List<LeftOut> leftOut() {
        return leftOut.stream()
                .filter(entry -> !textsByName.containsKey(entry.name()))
                .toList();
    }
}
