package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;

/**
 * The {@code unplaced} key, which keeps a finding whose quote is in none of the reviewed files.
 *
 * <p>It is stored as {@code {path, severity, quote, text, broken_off}}, on a message with the act {@code dropped}.
 *
 * @param path the file as the seat named it, which may be empty
 * @param quote the quote as the seat wrote it
 * @param text the finding, with its title on the first line
 * @param isBrokenOff whether the reply broke off within it, so that its title may be cut and its severity unknown
 */
public record UnplacedMark(String path, Severity severity, String quote, String text, boolean isBrokenOff)
        implements ToJson {

    static UnplacedMark fromJson(JsonObject json) {
        Severity severity = Keyword.find(Severity.values(), json.string("severity"));
        return new UnplacedMark(
                json.string("path"),
                requireNonNullElse(severity, Severity.HIGH),
                json.string("quote"),
                json.string("text"),
                json.isTrue("broken_off"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("path", path)
                .put("severity", severity.word())
                .put("quote", quote)
                .put("text", text)
                .put("broken_off", isBrokenOff ? true : null);
    }
}
