package dev.roomyx.review.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CarriedMark;
import dev.roomyx.log.FindingMark;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.Sha256;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A finding as one seat reported it in the message {@code seq}, before duplicates are merged. */
public record ReportedFinding(
        long seq,
        String from,
        String title,
        String body,
        FindingMark mark,
        @Nullable CarriedMark carried) implements ToJson {
    private static final int ID_DIGITS = 10;

    /** Returns the seats that reported it, which for one that is carried over are those of the earlier review. */
    List<String> finders() {
        return carried == null ? List.of(from) : carried.foundBy();
    }

    /** Returns the name that it was carried over with, or else one made from its code and its title. */
    String id() {
        String place = mark.fingerprint() + (mark.isRepeated() ? mark.line() : "");
        return mark.id() != null
                ? mark.id()
                : Sha256.hex((place + title).getBytes(UTF_8)).substring(0, ID_DIGITS);
    }

    boolean isPlainlyTheSameAs(ReportedFinding other) {
        return FindingSimilarity.areTheSame(mark, title, other.mark, other.title);
    }

    /** The body without its first line, if that is only the title. */
    public String explanation() {
        return withoutTitle(body, title);
    }

    static String withoutTitle(String body, String title) {
        String[] parts = body.strip().split("\n", 2);
        if (!SafeMarkdown.plainText(parts[0]).strip().equals(title)) {
            return body.strip();
        }
        return parts.length == 2 ? parts[1].strip() : "";
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seq", seq)
                .put("path", mark.path())
                .put("line", mark.line())
                .put("severity", mark.severity().word())
                .put("title", title)
                .put("text", body);
    }
}
