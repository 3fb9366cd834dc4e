package dev.roomyx.report;

import com.github.difflib.DiffUtils;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One place in which a text differs from an earlier one. Either part may be empty.
 *
 * @param removed the sentences that only the earlier text has there
 * @param added those that only the later one has
 */
record TextChange(String removed, String added) {
    private static final Pattern END_OF_A_SENTENCE_OR_LINE = Pattern.compile("(?<=\\D[.!?]) +|(?<=[。！？])|\\R");

    /** Comparing takes time in proportion to the square of this. */
    private static final int MAX_SENTENCES = 2_000;

    /** Compares two texts sentence by sentence. Very long ones count as changed as a whole. */
    static List<TextChange> between(String earlier, String later) {
        List<String> before = sentences(earlier);
        List<String> after = sentences(later);
        if (Math.max(before.size(), after.size()) > MAX_SENTENCES) {
            return earlier.equals(later) ? List.of() : List.of(new TextChange(earlier, later));
        }
        return DiffUtils.diff(before, after).getDeltas().stream()
                .map(delta -> new TextChange(
                        String.join("\n", delta.getSource().getLines()),
                        String.join("\n", delta.getTarget().getLines())))
                .toList();
    }

    private static List<String> sentences(String text) {
        return END_OF_A_SENTENCE_OR_LINE
                .splitAsStream(text)
                .filter(sentence -> !sentence.isBlank())
                .toList();
    }

    /** Returns the change as the lines of a diff. */
    Stream<String> lines() {
        return Stream.concat(
                removed.lines().map(line -> "- " + line), added.lines().map(line -> "+ " + line));
    }
}
