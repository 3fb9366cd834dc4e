package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code review} key, which the first message of a review has. It says what is to be reviewed.
 *
 * <p>It is stored as {@code {digest, parts: [{paths}], left_out: [{path, reason, unread}], base, warnings, basis}}.
 *
 * @param digest identifies the reviewed text and its division into parts
 * @param parts the paths in each part. Round 1 reviews the first part. A large file can be in several.
 * @param leftOut the files of the change that are in no part, or not whole
 * @param base the id of the commit or tree from which the review takes its settings, if there is one
 * @param warnings a sentence for each way in which the seats see less than the files hold
 */
public record ReviewPlan(
        String digest,
        List<List<String>> parts,
        List<OmittedFile> leftOut,
        @Nullable String base,
        List<String> warnings,
        ReviewBasis basis)
        implements ToJson {

    /** The plan of a log, or {@code null} if the log is no review. */
    public static @Nullable ReviewPlan of(LogSnapshot log) {
        Message first = log.find(1);
        return first == null ? null : first.marks().review().plan();
    }

    static ReviewPlan fromJson(JsonObject json) {
        return new ReviewPlan(
                json.string("digest"),
                json.list("parts", part -> part.strings("paths")),
                json.list("left_out", OmittedFile::fromJson),
                json.optionalString("base"),
                json.items("warnings", String.class),
                json.has("basis") ? ReviewBasis.fromJson(json.object("basis")) : ReviewBasis.NONE);
    }

    /** Whether both plans have the same text, and leave the same source unread. */
    public boolean coversTheSameAs(ReviewPlan other) {
        return digest.equals(other.digest) && unread().equals(other.unread());
    }

    private List<OmittedFile> unread() {
        return leftOut.stream().filter(OmittedFile::isUnread).toList();
    }

    /** The number of different files in the parts. */
    public long fileCount() {
        return parts.stream().flatMap(List::stream).distinct().count();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("digest", digest)
                .put(
                        "parts",
                        parts.stream()
                                .map(paths -> new JsonObject().put("paths", paths))
                                .toList())
                .put("left_out", leftOut)
                .put("base", base)
                .put("warnings", warnings.isEmpty() ? null : warnings)
                .put("basis", basis.lineage().isEmpty() ? null : basis);
    }
}
