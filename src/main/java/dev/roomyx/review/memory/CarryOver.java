package dev.roomyx.review.memory;

import static java.util.Objects.requireNonNull;

import dev.roomyx.json.Json;
import dev.roomyx.log.Draft;
import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.ReviewBasis;
import dev.roomyx.review.material.AddedKey;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.ReviewedFile;
import dev.roomyx.review.result.FindingSimilarity;
import dev.roomyx.review.result.FindingStatus;
import dev.roomyx.text.Sha256;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what a new review takes over: which files it need not read, and which findings it starts with. */
public final class CarryOver {
    private static final int DIGEST_DIGITS = 24;

    private final Material material;
    private final String terms;
    private final Map<String, String> digests = new TreeMap<>();
    private final Predicate<FindingMark> remainsOutside;
    private final List<RememberedFinding> carried = new ArrayList<>();
    private final List<EarlierFinding> earlier = new ArrayList<>();
    private Map<String, String> readBefore = Map.of();
    private Set<String> knownFiles = Set.of();
    private List<String> watched = List.of();
    private boolean buildsOnEarlier;

    /**
     * Starts with nothing to take over.
     *
     * @param remainsOutside tells whether a finding's code still stands in a file that the change no longer has, as after a merge
     */
    public CarryOver(Material material, String terms, Predicate<FindingMark> remainsOutside) {
        this.material = material;
        this.terms = terms;
        this.remainsOutside = remainsOutside;
        for (ReviewedFile file : material.files()) {
            String rules = material.background().renderRulesFor(List.of(file.path()));
            digests.put(file.path(), file.digest().substring(0, DIGEST_DIGITS) + ":" + digestOf(rules));
        }
    }

    /** Returns a short digest of a JSON value. */
    public static String digestOf(Object value) {
        return Sha256.hex(Json.toBytes(value)).substring(0, DIGEST_DIGITS);
    }

    /** Returns what all reviews of the same branch, paths and exclusions have in common. */
    public static String lineageOf(Material material) {
        return digestOf(List.of(
                material.background().branch(),
                material.subject(),
                material.background().exclusions()));
    }

    /**
     * Takes over from the last review.
     *
     * @param memory {@code null} if there was none
     * @param rulings findings of any review that the owner has dismissed or restored, oldest first
     * @param isFresh whether all is to be read again
     */
    public void takeOver(@Nullable ReviewMemory memory, List<RememberedFinding> rulings, boolean isFresh) {
        Map<String, RememberedFinding> byId = new LinkedHashMap<>();
        if (memory != null) {
            buildsOnEarlier = true;
            knownFiles = memory.files().keySet();
            watched = memory.watched().stream().filter(digests::containsKey).toList();
            readBefore = !isFresh && memory.terms().equals(terms) ? memory.files() : Map.of();
            memory.findings().forEach(finding -> byId.put(finding.id(), finding));
        }
        Set<String> ownIds = Set.copyOf(byId.keySet());
        rulings.forEach(ruling -> byId.merge(
                ruling.id(),
                ruling,
                (known, ruled) -> ownIds.contains(known.id())
                        ? known.withDismissal(ruled.outcome().dismissal())
                        : ruled));
        byId.values().stream()
                .filter(finding -> finding.isDismissed() || ownIds.contains(finding.id()))
                .sorted(Comparator.comparing(finding -> !finding.isDismissed()))
                .forEach(finding -> follow(finding, locate(finding, ownIds.contains(finding.id()))));
    }

    private @Nullable FindingMark locate(RememberedFinding finding, boolean isOfThisLineage) {
        if (finding.isKey()) {
            return placeOfKey(finding);
        }
        if (!isOfThisLineage) {
            return FindingLocator.locateWithSurroundings(
                    finding.mark(), material, finding.mark().path()::equals);
        }
        FindingMark place = FindingLocator.locate(finding.mark(), material);
        // Code that has moved to a new file, as when a file that the branch adds is renamed.
        return place != null
                ? place
                : FindingLocator.locateWithSurroundings(
                        finding.mark(),
                        material,
                        path -> !knownFiles.isEmpty()
                                && !knownFiles.contains(path)
                                && !path.equals(finding.mark().path()));
    }

    private void follow(RememberedFinding finding, @Nullable FindingMark place) {
        if (place != null && isKnownAlready(finding.at(place))) {
            return;
        }
        if (place != null && (finding.isDismissed() || finding.isKey() || keepsItsVerdict(finding, place.path()))) {
            carried.add(finding.at(place));
        } else if (!finding.isDismissed() && FindingStatus.of(finding.outcome()).stands()) {
            earlier.add(place != null ? finding.at(place).asEarlier(false) : finding.asEarlier(hasGone(finding)));
        }
    }

    private @Nullable FindingMark placeOfKey(RememberedFinding finding) {
        return material.addedKeys().stream()
                .filter(key -> key.id().equals(finding.id()))
                .findFirst()
                .map(AddedKey::mark)
                .orElse(null);
    }

    /** Two reviews can each have found a fault, and given it an id. The one that is dismissed stands for both. */
    private boolean isKnownAlready(RememberedFinding finding) {
        return !finding.isKey()
                && carried.stream()
                        .anyMatch(other -> other.isDismissed()
                                && FindingSimilarity.areTheSame(
                                        other.mark(), other.title(), finding.mark(), finding.title()));
    }

    /** In a file that has changed, only a confirmed finding does, since the change may have made a rejected one true. */
    private boolean keepsItsVerdict(RememberedFinding finding, String path) {
        String before = readBefore.get(finding.mark().path());
        String now = requireNonNull(digests.get(path));
        boolean hasTheSameRules = before != null && before.endsWith(now.substring(now.indexOf(':')));
        return now.equals(readBefore.get(path))
                || (hasTheSameRules && FindingStatus.of(finding.outcome()) == FindingStatus.CONFIRMED);
    }

    private boolean hasGone(RememberedFinding finding) {
        String path = finding.mark().path();
        if (finding.isKey() || digests.containsKey(path)) {
            return true;
        }
        return material.leftOut().stream().noneMatch(omitted -> omitted.path().equals(path))
                && !remainsOutside.test(finding.mark());
    }

    /** Returns what the new log records of all this. */
    public ReviewBasis basis() {
        List<String> unchanged = digests.keySet().stream()
                .filter(path -> Objects.equals(digests.get(path), readBefore.get(path)))
                .filter(path -> !watched.contains(path) || digests.equals(readBefore))
                .toList();
        return new ReviewBasis(
                lineageOf(material), terms, digests, buildsOnEarlier, unchanged, watched, List.copyOf(earlier));
    }

    /** Returns the ids of the findings that stay dismissed. */
    public Set<String> dismissedIds() {
        return carried.stream()
                .filter(RememberedFinding::isDismissed)
                .map(RememberedFinding::id)
                .collect(Collectors.toSet());
    }

    /** Returns the findings that the new log begins with: those that are carried over, and the keys that are new. */
    public List<Draft> firstFindings() {
        Stream<Draft> newKeys = material.addedKeys().stream()
                .filter(key -> carried.stream()
                        .noneMatch(finding -> finding.isKey() && finding.mark().equals(key.mark())))
                .map(AddedKey::toDraft);
        return Stream.concat(carried.stream().map(RememberedFinding::toDraft), newKeys)
                .toList();
    }
}
