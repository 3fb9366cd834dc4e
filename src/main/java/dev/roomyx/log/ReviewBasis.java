package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;
import java.util.Map;

/**
 * Says what a review takes over from the last one, and lets the next one tell what it can take over in turn.
 *
 * <p>It is stored as {@code {lineage, terms, files, builds_on_earlier, unchanged, watched, earlier}}. {@code earlier} has
 * the last review's findings that are not carried over, each as {@code {id, path, line, severity, title, gone}}.
 *
 * @param lineage is the same for all reviews of one branch or pull request, with the same paths
 * @param terms a digest of the seats, their instructions and the focus
 * @param files for each reviewed file, a digest of its change, a colon, and a digest of its rules
 * @param buildsOnEarlier whether there was an earlier review, against which a finding is new or still open
 * @param unchanged the files that the earlier review has read as they are, and that are in no part
 * @param watched the files with a fault that was mended in another file, which are read again after any change
 */
public record ReviewBasis(
        String lineage,
        String terms,
        Map<String, String> files,
        boolean buildsOnEarlier,
        List<String> unchanged,
        List<String> watched,
        List<EarlierFinding> earlier)
        implements ToJson {
    /** The basis of a review from a release without memory. */
    public static final ReviewBasis NONE = new ReviewBasis("", "", Map.of(), false, List.of(), List.of(), List.of());

    static ReviewBasis fromJson(JsonObject json) {
        return new ReviewBasis(
                json.string("lineage"),
                json.string("terms"),
                json.stringMap("files"),
                json.isTrue("builds_on_earlier"),
                json.strings("unchanged"),
                json.items("watched", String.class),
                json.list("earlier", EarlierFinding::fromJson));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("lineage", lineage)
                .put("terms", terms)
                .put("files", JsonObject.copyOf(files))
                .put("builds_on_earlier", buildsOnEarlier)
                .put("unchanged", unchanged)
                .put("watched", watched.isEmpty() ? null : watched)
                .put("earlier", earlier);
    }
}
