package dev.roomyx.text;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps text from users and agents from acting on a terminal, or from reordering what is shown around it. */
public final class SafeText {

    private static final int CONTROL_PICTURES = 0x2400;
    private static final char REPLACEMENT = '\uFFFD';

    private static final int NAMES_LISTED = 20;

    /**
     * Matches characters that show as nothing or as a space, or that reorder the text around them. It is compiled on use,
     * since every command loads this class, and few need it.
     */
    private static final String INVISIBLE =
            "[\\p{C}\\p{Z}\\u034F\\u115F\\u1160\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0&&[^ \\t\\n]]";

    private SafeText() {}

    /** Returns the text with each character that a reader would not see written as its code, such as {@code ⟨U+200B⟩}. */
    public static String spelledOut(String text) {
        return Pattern.compile(INVISIBLE)
                .matcher(text)
                .replaceAll(found -> "⟨U+%04X⟩".formatted(found.group().codePointAt(0)));
    }

    /** Keeps line breaks, as LF, and tabs. Other control characters and bidi overrides become visible marks. */
    public static String block(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        String source = text.replace("\r\n", "\n");
        for (int i = 0; i < source.length(); ) {
            int c = source.codePointAt(i);
            i += Character.charCount(c);
            if (c == '\n' || c == '\t' || !isUnsafe(c)) {
                safe.appendCodePoint(c);
            } else if (c == '\r' || c == 0x2028 || c == 0x2029) {
                safe.append('\n');
            } else {
                safe.append(c < ' ' ? (char) (CONTROL_PICTURES + c) : REPLACEMENT);
            }
        }
        return safe.toString();
    }

    /** Like {@link #block}, for a place that holds one line: breaks and tabs become spaces. */
    public static String line(String text) {
        return block(text).replace('\n', ' ').replace('\t', ' ');
    }

    /** One line of at most {@code max} characters, with white space collapsed and {@code ...} where it was cut. */
    public static String excerpt(String text, int max) {
        StringBuilder collapsed = new StringBuilder();
        for (int i = 0; i < text.length() && collapsed.length() <= 2 * max + 2; i++) {
            char c = text.charAt(i);
            if (!Character.isWhitespace(c)) {
                collapsed.append(c);
            } else if (!collapsed.isEmpty() && collapsed.charAt(collapsed.length() - 1) != ' ') {
                collapsed.append(' ');
            }
        }
        String line = line(collapsed.toString().strip());
        if (line.codePointCount(0, line.length()) <= max) {
            return line;
        }
        return line.substring(0, line.offsetByCodePoints(0, max - 3)) + "...";
    }

    /** Escapes what JSON allows raw in a string but a terminal acts on. The value stays the same. */
    public static String json(String json) {
        StringBuilder safe = new StringBuilder(json.length());
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c >= 0x7F && !Character.isSurrogate(c) && isUnsafe(c)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    private static boolean isUnsafe(int c) {
        return Character.isISOControl(c)
                || (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE);
    }

    /** Joins the first twenty names with commas, and says how many more there are. */
    public static String abridge(List<String> names) {
        String first = String.join(", ", names.subList(0, Math.min(NAMES_LISTED, names.size())));
        return names.size() > NAMES_LISTED ? first + " and " + (names.size() - NAMES_LISTED) + " more" : first;
    }
}
