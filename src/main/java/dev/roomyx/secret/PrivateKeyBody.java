package dev.roomyx.secret;

import static dev.roomyx.secret.KeyText.charAt;
import static dev.roomyx.secret.KeyText.count;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads the Base64 lines that follow a private key's header. It takes only those, so whatever lays them out (quotes,
 * escapes, comment marks, a diff's signs) and any code between them stays visible.
 */
final class PrivateKeyBody {
    private static final String KIND = "private key";
    private static final String LAYOUT = " \t\r\n\"'`,;+-#*/>\\.";
    private static final List<String> ESCAPES = List.of("\\n", "\\r", "\\t", "&#10;", "&#13;", "&#xA;", "&#xD;");
    /** How Base64's own signs are escaped in JSON. */
    private static final List<String> ESCAPED_SIGNS = List.of("\\/", "\\u002B", "\\u002b", "\\u003D", "\\u003d");

    private static final int SHORTEST_LINE = 32;
    /** The length of an Ed25519 key in PuTTY's file. Without its last line, a key must be longer to be certain. */
    private static final int SHORTEST_KEY = 48;

    private static final int SHORTEST_OPEN_KEY = 128;
    /** How many characters of headers or code may stand between two lines. */
    private static final int LONGEST_GAP = 200;

    private final String text;
    private final int longestGap;
    /** The lines, in runs that have no code between them. */
    private final List<List<FoundSecret>> runs = new ArrayList<>();

    private int at;
    private int gap;
    private int length;
    /** Whether a "+" that starts a line is a diff's, and not the key's. */
    private boolean mayBeDiff;

    private boolean isExample;

    private PrivateKeyBody(String text, int start, int longestGap, boolean mayBeDiff) {
        this.text = text;
        this.at = start;
        this.longestGap = longestGap;
        this.mayBeDiff = mayBeDiff;
    }

    /** The body after the header whose words are at {@code [start, end)}. */
    static PrivateKeyBody after(String text, int start, int end) {
        return new PrivateKeyBody(text, end, LONGEST_GAP, isIndented(text, start));
    }

    /** The body before an END that had no BEGIN, as in a diff's hunk that starts inside a key. */
    static PrivateKeyBody before(String text, int end) {
        return new PrivateKeyBody(text, startBefore(text, end), LONGEST_GAP, isIndented(text, end));
    }

    /** A whole file in Base64. Nothing shows where it ends, so it ends at the first thing that is not Base64. */
    static PrivateKeyBody encoded(String text, int start) {
        return new PrivateKeyBody(text, start, 1, true);
    }

    private static boolean isIndented(String text, int words) {
        return charAt(text, words - "-----".length() - 1) != '\n';
    }

    /** Walks back over the lines of a body. Only the last of them may be short. */
    private static int startBefore(String text, int end) {
        int start = end;
        for (int words = 0; ; words++) {
            while (start > 0 && LAYOUT.indexOf(text.charAt(start - 1)) >= 0) {
                start--;
            }
            int word = start;
            while (isBase64(charAt(text, word - 1)) || charAt(text, word - 1) == '=') {
                word--;
            }
            if (word == start || (words > 0 && start - word < SHORTEST_LINE)) {
                return start;
            }
            start = word;
        }
    }

    /** Adds the key, if there is one, and returns where reading stopped. */
    int read(SecretMatches matches) {
        while (at < text.length() && gap < longestGap && !isEnd(at) && !isOtherKey(at)) {
            step();
        }
        boolean isCertain = !isExample && length >= (isEnd(at) ? SHORTEST_KEY : SHORTEST_OPEN_KEY);
        for (List<FoundSecret> run : runs) {
            int end = run.get(run.size() - 1).end();
            matches.add(new FoundSecret(KIND, run.get(0).start(), end, isCertain), run);
        }
        return isEnd(at) ? at + 1 : at;
    }

    private void step() {
        boolean startsLine = charAt(text, at - 1) == '\n';
        char first = text.charAt(at);
        if (startsLine && KeyText.isAlphanumeric(first)) {
            mayBeDiff = false;
        }
        int end = startsLine && mayBeDiff && first == '+' ? at : endOfWord();
        if (end == at) {
            isExample |= text.startsWith("...", at) || first == '…';
            int layout = layoutLength(at);
            gap += layout == 0 ? 1 : 0;
            at += Math.max(1, layout);
            return;
        }
        String word = text.substring(at, end);
        if (isFullLine(word, end) || isLastLine(word, end)) {
            addLine(word, end);
        } else if (count(word, '+', '/') < word.length()) {
            gap += word.length();
        }
        isExample |= word.contains("EXAMPLE");
        at = end;
    }

    private void addLine(String word, int end) {
        if (runs.isEmpty() || gap > 0) {
            runs.add(new ArrayList<>());
        }
        runs.get(runs.size() - 1).add(new FoundSecret(KIND, at, end, false));
        length += word.length();
        gap = 0;
    }

    private int endOfWord() {
        // PGP's checksum starts with "=", which otherwise only ends a word.
        int end = text.charAt(at) == '=' && !runs.isEmpty() && gap == 0 ? at + 1 : at;
        while (isBase64(charAt(text, end)) || lengthOfAny(ESCAPED_SIGNS, end) > 0) {
            end += Math.max(1, lengthOfAny(ESCAPED_SIGNS, end));
        }
        while (end > at && charAt(text, end) == '=') {
            end++;
        }
        return end;
    }

    private boolean isFullLine(String word, int end) {
        boolean isCalled = "([_".indexOf(charAt(text, end)) >= 0;
        return word.length() >= SHORTEST_LINE
                && !isCalled
                && count(word, 'A', 'Z') * 10 >= word.length()
                && count(word, 'a', 'z') > 0
                && count(word, '+', '+') * 5 < word.length()
                && KeyText.percentInWords(word) < 70;
    }

    /** Tells whether a short word is the rest of the body. It must stand alone, since code has short words too. */
    private boolean isLastLine(String word, int end) {
        if (runs.isEmpty() || word.length() < 2 || count(word, '+', '/') == word.length()) {
            return false;
        }
        boolean endsLine = "\r\n\"'`\\<&".indexOf(charAt(text, end)) >= 0;
        boolean isPadded = word.endsWith("=") && word.length() % 2 == 0 && endsLine;
        boolean isQuoted = charAt(text, at - 1) == '"' && word.length() >= 12 && KeyText.looksRandom(word);
        if (isPadded || isChecksum(word) || isQuoted) {
            return true;
        }
        return gap == 0 && !isName(word) && (endsLine || isEnd(skipLayout(end)));
    }

    private static boolean isChecksum(String word) {
        return word.startsWith("=") && word.length() == 5;
    }

    private static boolean isName(String word) {
        return word.length() % 2 == 1 || count(word, 'a', 'z') == word.length() || KeyText.isWords(word);
    }

    private int skipLayout(int from) {
        int index = from;
        while (index < text.length() && layoutLength(index) > 0) {
            index += layoutLength(index);
        }
        return index;
    }

    private int layoutLength(int index) {
        return Math.max(lengthOfAny(ESCAPES, index), LAYOUT.indexOf(text.charAt(index)) >= 0 ? 1 : 0);
    }

    private int lengthOfAny(List<String> escapes, int index) {
        if (charAt(text, index) == '\\' || charAt(text, index) == '&') {
            for (String escape : escapes) {
                if (text.startsWith(escape, index)) {
                    return escape.length();
                }
            }
        }
        return 0;
    }

    private boolean isEnd(int index) {
        return text.startsWith("END ", index) || text.startsWith("Private-MAC", index);
    }

    private boolean isOtherKey(int index) {
        return text.startsWith("BEGIN ", index) || text.startsWith(SecretScanner.MARKER, index);
    }

    private static boolean isBase64(char c) {
        return KeyText.isAlphanumeric(c) || c == '+' || c == '/';
    }
}
