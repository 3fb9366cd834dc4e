package dev.roomyx.secret;

import java.util.List;
import java.util.Locale;

/** Tells generated keys from words, examples and expressions. */
final class KeyText {
    private static final List<String> PLACEHOLDER_WORDS = List.of(
            "example sample placeholder dummy fake your xxxx **** ... redacted changeme change_me change-me replace notreal"
                    .split(" "));
    private static final int LONGEST_SEQUENCE = 6;

    private KeyText() {}

    /** Returns the character at an index, or a line break outside the text. */
    static char charAt(String text, int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : '\n';
    }

    static boolean isAlphanumeric(char c) {
        return isLetter(c) || isDigit(c);
    }

    static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Tells whether a word can start here: not after a letter or digit, unless that ends an escape such as %3D. */
    static boolean startsWord(String text, int at) {
        return !isAlphanumeric(charAt(text, at - 1)) || charAt(text, at - 2) == '\\' || charAt(text, at - 3) == '%';
    }

    /** Counts the characters from {@code first} to {@code last} in a value. */
    static int count(String value, char first, char last) {
        int count = 0;
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) >= first && value.charAt(i) <= last) {
                count++;
            }
        }
        return count;
    }

    static boolean containsAny(String value, List<String> lowerCaseWords) {
        String lower = value.toLowerCase(Locale.ROOT);
        for (String word : lowerCaseWords) {
            if (lower.contains(word)) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether a value says that it is an example, or holds a run such as 0000000 or abcdefg. */
    static boolean isPlaceholder(String value) {
        String lower = value.toLowerCase(Locale.ROOT);
        int repeated = 1;
        int rising = 1;
        for (int i = 1; i < lower.length(); i++) {
            int step = lower.charAt(i) - lower.charAt(i - 1);
            repeated = step == 0 ? repeated + 1 : 1;
            rising = step == 1 ? rising + 1 : 1;
            if (Math.max(repeated, rising) > LONGEST_SEQUENCE) {
                return true;
            }
        }
        return containsAny(value, PLACEHOLDER_WORDS);
    }

    /** Tells whether a value changes between digits, capitals and small letters more often than names and words do. */
    static boolean looksRandom(String value) {
        int pairs = 0;
        int changes = 0;
        for (int i = 1; i < value.length(); i++) {
            char before = value.charAt(i - 1);
            char c = value.charAt(i);
            if (isAlphanumeric(before) && isAlphanumeric(c)) {
                pairs++;
                if (isDigit(before) != isDigit(c) || (before >= 'a' && c < 'a')) {
                    changes++;
                }
            }
        }
        return changes >= 3 && changes * 4 >= pairs || isLongHex(value);
    }

    private static boolean isLongHex(String value) {
        int letters = count(value, 'a', 'f') + count(value, 'A', 'F');
        int rest = count(value, '0', '9') + count(value, '-', '-');
        return value.length() >= 20 && letters > 0 && letters + rest == value.length();
    }

    /** Tells whether a value names or splices in a variable, as {@code $name}, {@code %NAME%} and {@code %s} do. */
    static boolean isReference(String value) {
        if (value.startsWith("$") || value.contains("%s") || (value.startsWith("%") && value.endsWith("%"))) {
            return true;
        }
        for (int at = value.indexOf('$'); at >= 0; at = value.indexOf('$', at + 1)) {
            char next = charAt(value, at + 1);
            if ((isLetter(next) || next == '_') && value.charAt(at - 1) != '$') {
                return true;
            }
        }
        return false;
    }

    /** Tells whether a value has enough different characters to have been generated. */
    static boolean isVaried(String value) {
        return value.chars().distinct().count() >= Math.min(10, value.length() * 2 / 5);
    }
}
