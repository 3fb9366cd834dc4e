package dev.roomyx.material;

import static java.util.stream.Collectors.joining;

import dev.roomyx.context.SecretFiles;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Omission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the files of a review, leaves out those that no reviewer should be sent, and keeps the limits. */
final class MaterialBuilder {

    static final int FILE_LIMIT_MIB = 4;
    static final String TOO_LARGE = "larger than " + FILE_LIMIT_MIB + " MiB";
    private static final int MAX_FILES = 2_000;
    private static final int TOTAL_LIMIT_MIB = 16;
    private static final int MAX_LINES = 500_000;
    private static final int LONGEST_WRITTEN_LINE = 10_000;
    private static final String SECRETS = "may hold secrets";
    private static final Pattern LOCK_FILES = Pattern.compile(
            ".*\\.(?:lock|lockb|lockfile)|.*[.-]lock\\.(?:json|ya?ml|hcl)|npm-shrinkwrap\\.json|go\\.(?:work\\.)?sum|Package\\.resolved");

    private final Set<String> named;
    private final Map<String, ReviewedFile> files = new TreeMap<>();
    private final List<Omission> leftOut = new ArrayList<>();
    private long chars;
    private long lines;

    /** Creates a builder that takes the {@code named} paths whatever they hold. */
    MaterialBuilder(Set<String> named) {
        this.named = named;
    }

    /** Refuses too many files before any of them is read. */
    static void checkCount(int count) {
        if (count > MAX_FILES) {
            throw new RoomyxException("The change has " + count + " files, and the limit is " + MAX_FILES
                    + ". Name some paths or a smaller range, or have git ignore what is generated.");
        }
    }

    /** Whether a file may be read, going by its name now and by an earlier one. If not, it is listed as left out. */
    boolean admits(String path, String earlierPath) {
        if (named.contains(path)) {
            return true;
        }
        if (Stream.of(path, earlierPath)
                .flatMap(name -> Stream.of(name.split("/", -1)))
                .anyMatch(SecretFiles::isUsualName)) {
            leaveOut(path, SECRETS);
            return false;
        }
        if (LOCK_FILES.matcher(path.substring(path.lastIndexOf('/') + 1)).matches()) {
            leaveOut(path, "a lock file");
            return false;
        }
        return true;
    }

    /** Adds a file that is reviewed as it stands. */
    void addWhole(String path, String text) {
        countLines(text);
        add(ReviewedFile.whole(path, text));
    }

    /** Adds a file that git does not know yet. */
    void addNew(String path, String text) {
        countLines(text);
        add(ReviewedFile.added(path, text));
    }

    /** Adds a file from git's patch for it. {@code change} says what happened to it, such as {@code modified}. */
    void addPatch(String path, String change, String patch) {
        countLines(patch);
        List<String> signed = PatchReader.signedLines(patch);
        if (signed == null) {
            leaveOut(path, "binary to git, or " + TOO_LARGE);
        } else if (signed.isEmpty()) {
            leaveOut(path, change + ", with no line changed");
        } else {
            add(ReviewedFile.fromSignedLines(path, change, signed));
        }
    }

    /** Refuses too many lines before they are taken apart, since a short line takes far more memory than its bytes. */
    private void countLines(String text) {
        lines += text.lines().count();
        if (lines > MAX_LINES) {
            throw new RoomyxException(
                    "The files to review are past the limit of 500,000 lines in all. Name some paths or a smaller range.");
        }
    }

    private void add(ReviewedFile file) {
        String reason = reasonToLeaveOut(file);
        if (reason != null) {
            leaveOut(file.path(), reason);
            return;
        }
        files.put(file.path(), file);
        chars += file.lines().stream()
                .mapToLong(line -> line.text().length() + 1L)
                .sum();
        if (chars > (long) TOTAL_LIMIT_MIB << 20) {
            throw new RoomyxException("The files to review are past the limit of " + TOTAL_LIMIT_MIB
                    + " MiB in all. Name some paths or a smaller range.");
        }
    }

    private @Nullable String reasonToLeaveOut(ReviewedFile file) {
        if (file.lines().isEmpty()) {
            return "empty";
        }
        if (named.contains(file.path())) {
            return null;
        }
        if (SecretFiles.holdsPrivateKey(
                file.lines().stream().map(CodeLine::text).collect(joining("\n")))) {
            return SECRETS;
        }
        boolean isGenerated =
                file.excerpt().lines().stream().anyMatch(line -> line.text().length() > LONGEST_WRITTEN_LINE);
        return isGenerated ? "has a line of more than " + LONGEST_WRITTEN_LINE + " characters" : null;
    }

    void leaveOut(String path, String reason) {
        leftOut.add(new Omission(path, reason));
    }

    Material build(String subject) {
        leftOut.sort(Comparator.comparing(Omission::path));
        return new Material(subject, List.copyOf(files.values()), leftOut);
    }
}
