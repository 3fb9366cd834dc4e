package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code finding} key, which makes a pitch a finding of a review.
 *
 * @param line where the quote starts
 * @param quote the file's own text of the lines that the finding quotes
 * @param code the lines around the quote, so that the log can be read without the file
 */
public record FindingMark(String path, long line, Severity severity, String quote, List<CodeLine> code)
        implements ToJson {

    static FindingMark fromJson(JsonObject json) {
        Severity severity = Keyword.find(Severity.values(), json.string("severity"));
        return new FindingMark(
                json.string("path"),
                json.integer("line", 1),
                requireNonNullElse(severity, Severity.MEDIUM),
                json.string("quote"),
                json.list("code", CodeLine::fromJson));
    }

    /** The place as {@code path:line}. */
    public String location() {
        return path + ":" + line;
    }

    /** Those lines of {@link #code} that the finding quotes. */
    public List<CodeLine> quotedLines() {
        List<String> texts = quote.lines().map(String::strip).toList();
        List<CodeLine> quoted = new ArrayList<>();
        for (CodeLine candidate : code) {
            if (quoted.size() < texts.size()
                    && candidate.number() >= line
                    && candidate.text().strip().equals(texts.get(quoted.size()))) {
                quoted.add(candidate);
            }
        }
        return quoted;
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("path", path)
                .put("line", line)
                .put("severity", severity.word())
                .put("quote", quote)
                .put("code", code);
    }
}
