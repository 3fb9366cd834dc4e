package dev.roomyx.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/**
 * Measures, cuts and wraps one line of {@link SafeText} by terminal cells. It never splits a grapheme cluster, which is
 * what a reader sees as one character. All code that lays text out uses it, so that widths agree.
 *
 * <p>Lanterna's screen buffer is not used for this, because it gets the width of emoji and combining marks wrong.
 */
public final class DisplayWidth {

    private static final Pattern CLUSTER = Pattern.compile("\\X");

    private static final int FIRST_COMBINING_MARK = 0x300;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private DisplayWidth() {}

    /** A part of a string, from {@code start} up to {@code end}. */
    public record Range(int start, int end) {}

    /** Where the grapheme cluster that begins at {@code start} ends. */
    public static int clusterEnd(String text, int start) {
        if (start + 1 == text.length()
                || (text.charAt(start) < FIRST_COMBINING_MARK && text.charAt(start + 1) < FIRST_COMBINING_MARK)) {
            return start + 1;
        }
        Matcher cluster = CLUSTER.matcher(text).region(start, text.length());
        return cluster.lookingAt() ? cluster.end() : start + 1;
    }

    /** Returns how many cells the text takes in a terminal. */
    public static int width(String text) {
        int width = 0;
        for (int start = 0; start < text.length(); ) {
            int end = clusterEnd(text, start);
            width += clusterWidth(text, start, end);
            start = end;
        }
        return width;
    }

    private static int clusterWidth(String text, int start, int end) {
        int width = 0;
        for (int i = start; i < end; i += Character.charCount(text.codePointAt(i))) {
            int c = text.codePointAt(i);
            if (c < 0x7F) {
                width++;
            } else if (makesEmoji(c) || (c == ZERO_WIDTH_JOINER && width == 2)) {
                return 2;
            } else {
                width += Math.max(0, WCWidth.wcwidth(c));
            }
        }
        return width;
    }

    /** The emoji selector, a skin tone, or half of a flag. */
    private static boolean makesEmoji(int c) {
        return c == 0xFE0F || (c >= 0x1F3FB && c <= 0x1F3FF) || (c >= 0x1F1E6 && c <= 0x1F1FF);
    }

    /** Where the longest run of whole clusters that begins at {@code start} and fits {@code width} cells ends. */
    public static int fit(String text, int start, int width) {
        int end = start;
        for (int used = 0; end < text.length(); ) {
            int next = clusterEnd(text, end);
            used += clusterWidth(text, end, next);
            if (used > width) {
                break;
            }
            end = next;
        }
        return end;
    }

    /** Cuts to {@code width} cells, with an ellipsis if anything was cut. */
    public static String truncate(String text, int width) {
        if (fit(text, 0, width) == text.length()) {
            return text;
        }
        return width < 1 ? "" : text.substring(0, fit(text, 0, width - 1)) + "…";
    }

    /** Fills with spaces up to {@code width} cells. */
    public static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    /** Lays rows out in columns that are two spaces apart, with a line feed after each row. */
    public static String table(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(column, width(row.get(column)), Math::max);
            }
        }
        StringBuilder table = new StringBuilder();
        for (List<String> row : rows) {
            String line = IntStream.range(0, row.size())
                    .mapToObj(column -> pad(row.get(column), widths.getOrDefault(column, 0)))
                    .collect(joining("  "));
            table.append(line.stripTrailing()).append('\n');
        }
        return table.toString();
    }

    /** Breaks at spaces where it can and between clusters where it must. Only the spaces at a break are left out. */
    public static List<Range> wrap(String text, int width) {
        List<Range> rows = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = Math.max(fit(text, start, width), clusterEnd(text, start));
            if (end < text.length()) {
                end = lastBreak(text, start, end);
            }
            rows.add(new Range(start, end));
            start = end;
            while (start < text.length() && isSpace(text, start)) {
                start++;
            }
        }
        return rows.isEmpty() ? List.of(new Range(0, 0)) : rows;
    }

    private static int lastBreak(String text, int start, int end) {
        for (int i = end; i > start; i--) {
            if (isSpace(text, i) && text.charAt(i - 1) != ' ') {
                return i;
            }
            // Chinese and Japanese have no spaces, and may break between any two characters.
            if (i == end && Character.isIdeographic(text.codePointAt(i))) {
                return end;
            }
        }
        return end;
    }

    private static boolean isSpace(String text, int index) {
        return text.charAt(index) == ' ' && clusterEnd(text, index) == index + 1;
    }
}
