package dev.roomyx.debate.lookup;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.platform.git.Git;
import dev.roomyx.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Pins the tracked files of a repository at one moment, without writing to it.
 *
 * @param revision the id of a commit or tree
 * @param edits the files that differ from it. Each has the id of its staged blob, or {@value #ON_DISK} and a hash of its bytes in
 *     the working tree, or an empty text if it is gone or cannot be read.
 */
public record RepositoryState(String revision, Map<String, String> edits) implements ToJson {
    static final String ON_DISK = "file:";
    static final int FILE_LIMIT_BYTES = 4 << 20;

    /** Refuses a revision that git could take for an option, since a stored state may have come with a clone. */
    public RepositoryState {
        if (!revision.matches("\\p{XDigit}+")
                || !edits.values().stream().allMatch(id -> id.matches("(file:)?\\p{XDigit}*"))) {
            throw new InvalidJsonException("an object's id is not hexadecimal");
        }
    }

    /** Returns the state of a commit or tree. */
    public static RepositoryState of(String revision) {
        return new RepositoryState(revision, Map.of());
    }

    /** Returns the state of the working tree. */
    public static RepositoryState ofWorkingTree(Git git, Path root) {
        String head = headOf(git, root);
        Map<String, String> edits = new TreeMap<>();
        for (String path :
                git.names(root, "diff", "--name-only", "--no-renames", "--ignore-submodules", "-z", head, "--")) {
            byte[] content = readOnDisk(root, path);
            edits.put(path, content == null ? "" : ON_DISK + Sha256.hex(content));
        }
        return new RepositoryState(head, edits);
    }

    /** Returns the state of what is staged. */
    public static RepositoryState ofIndex(Git git, Path root) {
        String head = headOf(git, root);
        Map<String, String> edits = new TreeMap<>();
        Iterator<String> fields = git.names(
                        root, "diff", "--cached", "--raw", "--no-abbrev", "--no-renames", "-z", head, "--")
                .iterator();
        while (fields.hasNext()) {
            // Such as ":100644 100644 bcd1234 0123456 M", followed by the path.
            String[] entry = fields.next().split(" ", -1);
            edits.put(fields.next(), entry[1].startsWith("100") ? entry[3] : "");
        }
        return new RepositoryState(head, edits);
    }

    private static String headOf(Git git, Path root) {
        String head = git.find(root, "rev-parse", "--verify", "--quiet", "HEAD");
        return head != null
                ? head
                : git.text(root, "hash-object", "-t", "tree", "--stdin").strip();
    }

    /** Returns a file's bytes up to just past the limit, or {@code null} if it is missing or is reached through a link. */
    static byte @Nullable [] readOnDisk(Path root, String path) {
        try {
            Path file = root.resolve(path);
            if (!file.startsWith(root) || !file.toRealPath().equals(file) || !Files.isRegularFile(file)) {
                return null;
            }
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(FILE_LIMIT_BYTES + 1);
            }
        } catch (IOException | InvalidPathException unreadable) {
            return null;
        }
    }

    /** Reads what {@link #toJson} wrote. */
    public static RepositoryState fromJson(JsonObject json) {
        return new RepositoryState(json.string("revision"), json.stringMap("edits"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("revision", revision).put("edits", JsonObject.copyOf(edits));
    }
}
