package dev.roomyx.review.material;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CodeLine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A whole file, with the lines that a change adds and removes.
 *
 * @param change what happened to it, such as {@code modified} or {@code renamed from a.txt}. It is empty for a file that
 *     is reviewed as it stands.
 */
public record ReviewedFile(String path, String change, List<CodeLine> lines) implements ToJson {

    /** How many unchanged lines are shown before and after a changed one. */
    private static final int CONTEXT_LINES = 25;

    /** A longer line is shown in several rows, so that a part can be divided within it. */
    private static final int ROW_CHARS = 4_000;

    private static final Pattern ODD_LINE_END = Pattern.compile("[\\r\\x85\\u2028\\u2029]");

    /** A file that is reviewed as it stands. */
    static ReviewedFile whole(String path, String text) {
        return fromSignedLines(path, "", sign(CodeLine.UNCHANGED, text));
    }

    /** A file that git does not know yet. */
    static ReviewedFile added(String path, String text) {
        return fromSignedLines(path, "added", sign(CodeLine.ADDED, text));
    }

    private static List<String> sign(char sign, String text) {
        return text.lines().map(line -> sign + line).toList();
    }

    /** Numbers the lines of a diff that covers the whole file. A deleted file keeps its old numbers. */
    static ReviewedFile fromSignedLines(String path, String change, List<String> signed) {
        int remaining = (int) signed.stream()
                .filter(line -> line.charAt(0) != CodeLine.REMOVED)
                .count();
        int last = remaining == 0 ? signed.size() : remaining;
        List<CodeLine> lines = new ArrayList<>(signed.size());
        int number = 1;
        for (String line : signed) {
            lines.add(new CodeLine(
                    Math.min(number, last), line.charAt(0), line.substring(1).replace("\uFEFF", "")));
            if (remaining == 0 || line.charAt(0) != CodeLine.REMOVED) {
                number++;
            }
        }
        return new ReviewedFile(path, change, List.copyOf(lines));
    }

    static ReviewedFile fromJson(JsonObject json) {
        List<String> signed = json.strings("lines");
        if (signed.contains("")) {
            throw new InvalidJsonException("a line has no sign");
        }
        return fromSignedLines(json.string("path"), json.string("change"), signed);
    }

    ReviewedFile withLines(List<CodeLine> others) {
        return new ReviewedFile(path, change, others);
    }

    /** Whether the review vouches for a line: one that the change adds, or any of a file that is reviewed as it stands. */
    boolean isUnderReview(CodeLine line) {
        return change.isEmpty() || line.sign() == CodeLine.ADDED;
    }

    /** What reviewers are shown: the changed lines with their surroundings, or the whole of an unchanged file. */
    FileExcerpt excerpt() {
        return change.isEmpty()
                ? around(line -> true, 0)
                : around(line -> line.sign() != CodeLine.UNCHANGED, CONTEXT_LINES);
    }

    /** The lines that are at most {@code distance} from a wanted one. */
    public FileExcerpt around(Predicate<CodeLine> wanted, int distance) {
        BitSet shown = new BitSet();
        for (int index = 0; index < lines.size(); index++) {
            if (wanted.test(lines.get(index))) {
                shown.set(Math.max(0, index - distance), Math.min(lines.size(), index + distance + 1));
            }
        }
        return new FileExcerpt(
                this,
                shown.stream()
                        .mapToObj(lines::get)
                        .flatMap(ReviewedFile::splitAtOddLineEnds)
                        .flatMap(ReviewedFile::rowsOf)
                        .toList());
    }

    /** Splits a line where a compiler may end it and git does not, so that no code passes for part of a comment. */
    private static Stream<CodeLine> splitAtOddLineEnds(CodeLine line) {
        return Stream.of(ODD_LINE_END.split(line.text(), -1)).map(line::withText);
    }

    private static Stream<CodeLine> rowsOf(CodeLine line) {
        Stream.Builder<CodeLine> rows = Stream.builder();
        String text = line.text();
        int start = 0;
        while (text.length() - start > ROW_CHARS) {
            int end = text.offsetByCodePoints(start + ROW_CHARS + 1, -1);
            rows.add(line.withText(text.substring(start, end)));
            start = end;
        }
        return rows.add(start == 0 ? line : line.withText(text.substring(start)))
                .build();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("path", path)
                .put("change", change)
                .put(
                        "lines",
                        lines.stream().map(line -> line.sign() + line.text()).toList());
    }
}
