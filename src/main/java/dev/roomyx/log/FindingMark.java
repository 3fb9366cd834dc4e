package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Sha256;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code finding} key, which makes a pitch a finding of a review.
 *
 * <p>It is stored as {@code {path, line, severity, quote, code: [{line, sign, text}]}}, and may also have {@code fix},
 * {@code remark}, {@code id} and {@code repeated}. A finding from the dispatcher reports a key or is carried over, and
 * needs no vote.
 *
 * @param line where the quote starts
 * @param quote the file's own text of the lines that the finding quotes
 * @param code the lines around the quote, so that the log can be read without the file
 * @param isRepeated whether the file has the quoted lines more than once
 * @param isRemark whether it is about tests, docs or style, and not about what the code does
 * @param fix whole lines that can take the place of those from {@code line} to {@link #endLine}
 * @param id the name that it has had in earlier reviews, or that a key has
 */
public record FindingMark(
        String path,
        long line,
        Severity severity,
        String quote,
        List<CodeLine> code,
        boolean isRepeated,
        boolean isRemark,
        @Nullable String fix,
        @Nullable String id)
        implements ToJson {
    /** Reads what {@link #toJson} wrote. */
    public static FindingMark fromJson(JsonObject json) {
        Severity severity = Keyword.find(Severity.values(), json.string("severity"));
        return new FindingMark(
                json.string("path"),
                json.integer("line", 1),
                requireNonNullElse(severity, Severity.MEDIUM),
                json.string("quote"),
                json.list("code", CodeLine::fromJson),
                json.isTrue("repeated"),
                json.isTrue("remark"),
                json.optionalString("fix"),
                json.optionalString("id"));
    }

    /** Returns the same mark with what its finder has said beyond the place. */
    public FindingMark reportedAs(boolean remark, @Nullable String replacement) {
        return new FindingMark(path, line, severity, quote, code, isRepeated, remark, replacement, id);
    }

    /** Returns the same mark under a name that it keeps, with the severity that it was given in the end. */
    public FindingMark settledAs(String name, Severity settled) {
        return new FindingMark(path, line, settled, quote, code, isRepeated, isRemark, fix, name);
    }

    /** Returns the number of the last quoted line. */
    public long endLine() {
        List<CodeLine> quoted = quotedLines();
        return quoted.isEmpty() ? line : quoted.get(quoted.size() - 1).number();
    }

    /** Returns whether all that it quotes is code that the change removes. */
    public boolean isOnRemovedCode() {
        List<CodeLine> quoted = quotedLines();
        return !quoted.isEmpty() && quoted.stream().allMatch(CodeLine::isRemoved);
    }

    /** Returns a digest of the path and the quote, which stays the same when lines move. */
    public String fingerprint() {
        return Sha256.hex(Json.toBytes(List.of(path, CodeLine.withoutWhitespace(quote))));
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
                .put("code", code)
                .put("repeated", isRepeated ? true : null)
                .put("remark", isRemark ? true : null)
                .put("fix", fix)
                .put("id", id);
    }
}
