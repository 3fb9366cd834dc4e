package dev.roomyx.review.material;

import dev.roomyx.debate.lookup.RepositoryFiles;
import dev.roomyx.debate.lookup.RepositoryState;
import dev.roomyx.json.Json;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.log.ReviewBasis;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.platform.git.Git;
import dev.roomyx.text.Sha256;
import dev.roomyx.text.Xml;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that a review is about, divided into parts, and the files that were left out. */
public final class Material {

    /** About 15,000 tokens. Models that could take more still find less in more. */
    static final int PART_CHARS = 60_000;

    private static final Pattern AROUND_A_PATH = Pattern.compile("^\\./|:\\d+(?:[-:]\\d+)?$");

    private final String subject;
    private final @Nullable String base;
    private final Map<String, ReviewedFile> filesByPath = new LinkedHashMap<>();
    private final List<OmittedFile> leftOut;
    private final List<AddedKey> addedKeys;
    private final List<String> warnings;
    private final ChangeBackground background;
    private final ReviewBasis basis;
    private final List<MaterialPart> parts;

    /** Serialising all the files is dear, so their digest is kept once it is known. */
    private @Nullable String digest;

    /** Creates material whose {@code subject} says what it is, as in "the staged changes". */
    public Material(String subject, List<ReviewedFile> files, List<OmittedFile> leftOut) {
        this(subject, null, files, leftOut, List.of(), List.of(), ChangeBackground.NONE, ReviewBasis.NONE);
    }

    Material(
            String subject,
            @Nullable String base,
            List<ReviewedFile> files,
            List<OmittedFile> leftOut,
            List<AddedKey> addedKeys,
            List<String> warnings,
            ChangeBackground background,
            ReviewBasis basis) {
        this.warnings = List.copyOf(warnings);
        this.background = background;
        this.basis = basis;
        this.base = base;
        this.subject = subject;
        this.addedKeys = List.copyOf(addedKeys);
        this.leftOut = List.copyOf(leftOut);
        files.forEach(file -> filesByPath.put(file.path(), file));
        Set<String> unchanged = Set.copyOf(basis.unchanged());
        this.parts = MaterialPart.pack(
                filesByPath.values().stream()
                        .filter(file -> !unchanged.contains(file.path()))
                        .map(ReviewedFile::excerpt)
                        .toList(),
                PART_CHARS);
    }

    /** Returns the same material for a review with this basis, whose unchanged files are in no part. */
    public Material on(ReviewBasis other) {
        return new Material(subject, base, files(), leftOut, addedKeys, warnings, background, other);
    }

    public ChangeBackground background() {
        return background;
    }

    public ReviewBasis basis() {
        return basis;
    }

    /**
     * Returns the files that seats may look up in the working tree at {@code root}, or {@code null} if the material is from no repository.
     */
    public @Nullable RepositoryFiles repositoryAt(Git git, Path root, Predicate<String> isHidden) {
        RepositoryState state = background.state();
        if (state == null) {
            return null;
        }
        Map<String, String> texts = new HashMap<>();
        files().stream().filter(file -> !file.isDeleted()).forEach(file -> texts.put(file.path(), file.newText()));
        Predicate<String> isExcluded =
                new ExcludedPaths(background.exclusions(), root, root.resolve(background.directory()));
        return new RepositoryFiles(
                git, root, state, texts, isHidden.or(isExcluded).or(filesByPath::containsKey));
    }

    public String subject() {
        return subject;
    }

    /** The id of the commit or tree before the change, or {@code null} if there is none. */
    public @Nullable String base() {
        return base;
    }

    public List<OmittedFile> leftOut() {
        return leftOut;
    }

    /** The keys that were found when the files were read. Stored material has none, since its log has them as findings. */
    public List<AddedKey> addedKeys() {
        return addedKeys;
    }

    /** Whether there is neither a part to read nor a key to report. */
    public boolean isEmpty() {
        return parts.isEmpty() && addedKeys.isEmpty();
    }

    /** The parts, of which there are none if there is nothing to review. */
    public List<MaterialPart> parts() {
        return parts;
    }

    public List<ReviewedFile> files() {
        return List.copyOf(filesByPath.values());
    }

    /** What the log records of this material. */
    public ReviewPlan plan() {
        if (digest == null) {
            digest = Sha256.hex(Json.toBytes(List.of(PART_CHARS, files())));
        }
        return new ReviewPlan(digest, parts.stream().map(MaterialPart::paths).toList(), leftOut, base, warnings, basis);
    }

    /**
     * The file that a reviewer means, or {@code null} if there is none or several. Models write a path with git's
     * {@code b/}, in full, without its folders, or with a line number.
     */
    public @Nullable ReviewedFile fileNamed(String written) {
        ReviewedFile exact = filesByPath.get(written);
        if (exact != null) {
            return exact;
        }
        String wanted =
                comparable(AROUND_A_PATH.matcher(Xml.unescape(written).strip()).replaceAll(""));
        ReviewedFile longestEnding = filesByPath.values().stream()
                .filter(file -> wanted.endsWith(comparable(file.path())))
                .max(Comparator.comparingInt(file -> file.path().length()))
                .orElse(null);
        if (longestEnding != null) {
            return longestEnding;
        }
        List<ReviewedFile> inFolders = filesByPath.values().stream()
                .filter(file -> comparable(file.path()).endsWith(wanted))
                .toList();
        return inFolders.size() == 1 ? inFolders.get(0) : null;
    }

    private static String comparable(String path) {
        return "/" + Normalizer.normalize(path, Normalizer.Form.NFC).replace('\\', '/');
    }
}
