package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.UnplacedMark;
import dev.roomyx.verdict.VerdictText;
import java.util.List;

/**
 * A finding whose quote is in none of the reviewed files, so that no seat could check it. Its note in the log is the message {@code seq}.
 *
 * @param foundBy the seats that reported it with the same file, title and severity
 */
public record UnplacedFinding(long seq, List<String> foundBy, UnplacedMark mark) implements ToJson {

    /** Returns the first line of its text. */
    public String title() {
        return VerdictText.titleOf(mark.text());
    }

    /** Returns its text without the title. */
    public String explanation() {
        return ReportedFinding.withoutTitle(mark.text(), title());
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seq", seq)
                .put("title", title())
                .putAll(mark)
                .put("found_by", foundBy);
    }
}
