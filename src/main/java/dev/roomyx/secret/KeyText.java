package dev.roomyx.secret;

import java.util.List;
import java.util.Locale;

/** Tells generated keys from words, examples and expressions. */
final class KeyText {
    private static final List<String> PLACEHOLDER_WORDS = List.of(
            "example sample placeholder dummy fake your xxxx **** ... redacted changeme change_me change-me replace notreal"
                    .split(" "));
    private static final int LONGEST_SEQUENCE = 6;
    private static final int LONGEST_WORD = 24;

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

    /** Tells whether a value was generated rather than written: less than half of it can be read as words. */
    static boolean looksRandom(String value) {
        return percentInWords(value) < 50;
    }

    /** Tells whether nearly all of a value can be read as words, as a name in code can. */
    static boolean isWords(String value) {
        return percentInWords(value) >= 85;
    }

    /** Returns how much of a value's letters and digits is in words that could be spoken. */
    static int percentInWords(String value) {
        int inWords = 0;
        int all = 0;
        int start = 0;
        while (start < value.length()) {
            int end = start + 1;
            if (isLetter(value.charAt(start))) {
                // A word also ends where a capital follows a small letter.
                while (isLetter(charAt(value, end)) && (value.charAt(end - 1) < 'a' || value.charAt(end) >= 'a')) {
                    end++;
                }
                inWords += isWord(value, start, end) ? end - start : 0;
            }
            all += isAlphanumeric(value.charAt(start)) ? end - start : 0;
            start = end;
        }
        return all == 0 ? 100 : (int) (inWords * 100L / all);
    }

    private static boolean isWord(String value, int start, int end) {
        int length = end - start;
        if (length < 3 || length > LONGEST_WORD || (value.charAt(start + 1) < 'a' && value.charAt(end - 1) >= 'a')) {
            return false;
        }
        int vowels = 0;
        int consonantsInRow = 0;
        for (int i = start; i < end && consonantsInRow < 5; i++) {
            consonantsInRow++;
            if ("aeiouyAEIOUY".indexOf(value.charAt(i)) >= 0) {
                vowels++;
                consonantsInRow = 0;
            }
        }
        return consonantsInRow < 5 && vowels * 6 >= length && vowels < length;
    }

    /** Returns a value up to where it splices in a variable or a command, as $name, %NAME%, %s and && do. */
    static String literalPart(String value) {
        for (int at = 0; at < value.length(); at++) {
            if (value.startsWith("&&", at) || value.startsWith("%s", at) || isVariable(value, at)) {
                return value.substring(0, at);
            }
        }
        return value;
    }

    private static boolean isVariable(String value, int at) {
        char sigil = value.charAt(at);
        if (sigil != '$' && sigil != '%') {
            return false;
        }
        int end = at + 1;
        while (isAlphanumeric(charAt(value, end)) || charAt(value, end) == '_') {
            end++;
        }
        String name = value.substring(at + 1, end);
        if (sigil == '%') {
            return charAt(value, end) == '%' && name.length() > 2 && !isDigit(name.charAt(0));
        }
        // In "Pa$$w0rd" and "k9$mP2vL8", the sign is only a character.
        boolean isName = !name.isEmpty() && !isDigit(name.charAt(0)) && charAt(value, at - 1) != '$';
        return at == 0 || (isName && (name.length() < 4 || count(name, '0', '9') == 0 || !looksRandom(name)));
    }

    /** Tells whether a value has enough different characters to have been generated. */
    static boolean isVaried(String value) {
        return value.chars().distinct().count() >= Math.min(10, value.length() * 2 / 5);
    }
}
