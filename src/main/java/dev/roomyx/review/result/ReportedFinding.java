package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.FindingMark;
import dev.roomyx.text.SafeMarkdown;

/** A finding as one seat reported it in the message {@code seq}, before duplicates are merged. */
public record ReportedFinding(long seq, String from, String title, String body, FindingMark mark) implements ToJson {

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
