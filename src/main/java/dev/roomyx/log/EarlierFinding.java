package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;

/**
 * A finding of the last review that is not carried over. It is still open if the seats find it again.
 *
 * @param isGone whether the code that it quoted has gone, so that it counts as fixed if they do not
 */
public record EarlierFinding(String id, String path, long line, Severity severity, String title, boolean isGone)
        implements ToJson {
    static EarlierFinding fromJson(JsonObject json) {
        return new EarlierFinding(
                json.string("id"),
                json.string("path"),
                json.integer("line", 1),
                requireNonNullElse(Keyword.find(Severity.values(), json.string("severity")), Severity.HIGH),
                json.string("title"),
                json.isTrue("gone"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("path", path)
                .put("line", line)
                .put("severity", severity.word())
                .put("title", title)
                .put("gone", isGone);
    }
}
