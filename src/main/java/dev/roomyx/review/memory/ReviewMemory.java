package dev.roomyx.review.memory;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.ReviewBasis;
import dev.roomyx.review.result.ReviewResult;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one finished review leaves for the next. It comes from a log, or from roomyx's own comment on a pull request.
 *
 * @param terms as in {@link ReviewBasis}
 * @param files the digests of the files that need no second reading, as in {@link ReviewBasis}
 * @param watched as in {@link ReviewBasis}
 */
public record ReviewMemory(
        String terms, Map<String, String> files, List<String> watched, List<RememberedFinding> findings)
        implements ToJson {
    /** Returns the memory of a result. A file with a finding that has no place is left out, so that it is read again. */
    public static ReviewMemory of(ReviewResult result) {
        ReviewBasis basis = result.plan().basis();
        Map<String, String> files = new TreeMap<>(basis.files());
        List<String> unsettled =
                result.unplaced().stream().map(finding -> finding.mark().path()).toList();
        files.keySet()
                .removeAll(
                        basis.files().keySet().containsAll(unsettled)
                                ? unsettled
                                : basis.files().keySet());
        Stream<String> mendedElsewhere =
                result.fixed().stream().map(EarlierFinding::path).filter(basis.unchanged()::contains);
        List<String> watched = Stream.concat(basis.watched().stream(), mendedElsewhere)
                .distinct()
                .toList();
        return new ReviewMemory(
                basis.terms(),
                files,
                watched,
                result.findings().stream().map(RememberedFinding::of).toList());
    }

    /** Reads what {@link #toJson} wrote. */
    public static ReviewMemory fromJson(JsonObject json) {
        return new ReviewMemory(
                json.string("terms"),
                json.stringMap("files"),
                json.items("watched", String.class),
                json.list("findings", RememberedFinding::fromJson));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("terms", terms)
                .put("files", JsonObject.copyOf(files))
                .put("watched", watched)
                .put("findings", findings);
    }
}
