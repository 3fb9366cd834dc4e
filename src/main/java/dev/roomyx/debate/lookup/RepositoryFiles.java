package dev.roomyx.debate.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.git.Git;
import dev.roomyx.secret.SecretFiles;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Sha256;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files that seats may see, with their keys masked. They are those that git tracks in one {@link RepositoryState} and those under
 * review, without links and files of secrets. Any number of threads may read them.
 */
public final class RepositoryFiles {
    private static final String LFS_POINTER = "version https://git-lfs.github.com/spec/";

    private final Git git;
    private final Path root;
    private final RepositoryState state;
    private final Map<String, String> underReview;
    private final Predicate<String> isHidden;
    private @Nullable NavigableMap<String, String> sourcesByPath;

    /**
     * Creates a view, and reads nothing yet.
     *
     * @param root the real path of the working tree
     * @param underReview masked texts by path, which take the place of the repository's
     * @param isHidden tells the further files that seats must not see
     */
    public RepositoryFiles(
            Git git, Path root, RepositoryState state, Map<String, String> underReview, Predicate<String> isHidden) {
        this.git = git;
        this.root = root;
        this.state = state;
        this.underReview = underReview;
        this.isHidden = isHidden;
    }

    /** Returns the paths in alphabetical order. */
    public NavigableSet<String> paths() {
        return sources().navigableKeySet();
    }

    /** Returns where each file's content is, in the words of {@link RepositoryState#edits}. */
    private synchronized NavigableMap<String, String> sources() {
        if (sourcesByPath == null) {
            NavigableMap<String, String> sources = new TreeMap<>();
            for (String entry : git.names(root, "ls-tree", "-r", "-z", state.revision())) {
                // Such as "100644 blob bcd1234", a tab, and the path.
                String[] fields = entry.split("[ \t]", 4);
                sources.put(fields[3], fields[0].startsWith("100") ? fields[2] : "");
            }
            sources.putAll(state.edits());
            sources.entrySet()
                    .removeIf(file -> file.getValue().isEmpty()
                            || SecretFiles.mayHoldSecrets(file.getKey())
                            || isHidden.test(file.getKey()));
            underReview.keySet().forEach(path -> sources.put(path, ""));
            sourcesByPath = Collections.unmodifiableNavigableMap(sources);
        }
        return sourcesByPath;
    }

    /**
     * Returns a file's text.
     *
     * @throws RoomyxException if it may not be seen, or is no text, in words for a seat
     */
    public String read(String path) {
        String reviewed = underReview.get(path);
        if (reviewed != null) {
            return reviewed;
        }
        ByteBuffer content = contentOf(path);
        if (content.remaining() > RepositoryState.FILE_LIMIT_BYTES) {
            throw new RoomyxException("The file is larger than 4 MiB.");
        }
        String text = UTF_8.decode(content).toString();
        if (text.indexOf('\0') >= 0) {
            throw new RoomyxException("The file is binary, or UTF-16.");
        }
        if (text.startsWith(LFS_POINTER)) {
            throw new RoomyxException("The file is stored in Git LFS, and cannot be read.");
        }
        return SecretScanner.mask(text.replace("\uFEFF", ""));
    }

    private ByteBuffer contentOf(String path) {
        String source = sources().get(path);
        if (source == null) {
            throw new RoomyxException("There is no such file among those that you may see.");
        }
        if (!source.startsWith(RepositoryState.ON_DISK)) {
            return git.bytes(root, "cat-file", "blob", source);
        }
        byte[] content = RepositoryState.readOnDisk(root, path);
        if (content == null || !source.equals(RepositoryState.ON_DISK + Sha256.hex(content))) {
            throw new RoomyxException("The file has changed since the work began, and its text of then is gone.");
        }
        return ByteBuffer.wrap(content);
    }

    /** Returns the paths of the files that may have a text, in any case. Only their masked texts can tell which really do. */
    List<String> candidatesFor(String text) {
        Set<String> found = new TreeSet<>(state.edits().keySet());
        found.addAll(underReview.keySet());
        String listing = git.find(
                root,
                "grep",
                "--no-color",
                "--no-textconv",
                "--no-recurse-submodules",
                "-lzIiF",
                "-e",
                text,
                state.revision(),
                "--");
        for (String entry : requireNonNullElse(listing, "").split("\0", -1)) {
            found.add(entry.substring(entry.indexOf(':') + 1));
        }
        return found.stream().filter(sources()::containsKey).toList();
    }

    /** Returns whether a file is as it is in the state's revision, so that {@link #candidatesFor} has searched it. */
    boolean isCommitted(String path) {
        return !underReview.containsKey(path) && !state.edits().containsKey(path);
    }
}
