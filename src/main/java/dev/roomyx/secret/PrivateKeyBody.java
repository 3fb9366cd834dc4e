package dev.roomyx.secret;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads the Base64 lines that follow a private key's header. It takes only those, so whatever lays them out (quotes,
 * escapes, comment marks, a diff's signs) and any code between them stays visible.
 */
final class PrivateKeyBody {
    private static final String KIND = "private key";
    private static final String LAYOUT = " \t\r\n\"'`,;+-#*/>\\.|&";
    private static final int SHORTEST_LINE = 32;
    /** The length of an Ed25519 key in PuTTY's file. */
    private static final int SHORTEST_KEY = 48;
    /** How many characters of headers or code may stand between two lines. */
    private static final int LONGEST_GAP = 200;

    private final String text;
    private final Matches matches;
    private final List<FoundSecret> lines = new ArrayList<>();
    private int at;
    private int gap;

    PrivateKeyBody(String text, int start, Matches matches) {
        this.text = text;
        this.at = start;
        this.matches = matches;
    }

    /** Adds the key, if there is one, and returns where reading stopped. */
    int read() {
        while (at < text.length() && gap < LONGEST_GAP && !isBoundary(at)) {
            int start = at;
            while (KeyText.isAlphanumeric(KeyText.charAt(text, at)) || "+/=".indexOf(KeyText.charAt(text, at)) >= 0) {
                at++;
            }
            if (at == start) {
                at = Math.max(at + 1, skipLayout(at));
                continue;
            }
            String word = text.substring(start, at);
            boolean isLast = !lines.isEmpty() && gap == 0 && (word.endsWith("=") || isBoundary(skipLayout(at)));
            if (isLast || (word.length() >= SHORTEST_LINE && KeyText.count(word, 'A', 'Z') * 5 > word.length())) {
                lines.add(new FoundSecret(KIND, start, at, false));
                gap = 0;
            } else {
                gap += word.length();
            }
        }
        if (!lines.isEmpty()) {
            int start = lines.get(0).start();
            int end = lines.get(lines.size() - 1).end();
            matches.add(new FoundSecret(KIND, start, end, end - start >= SHORTEST_KEY), lines);
        }
        return at;
    }

    private int skipLayout(int from) {
        int index = from;
        while (index < text.length() && LAYOUT.indexOf(text.charAt(index)) >= 0) {
            index += text.startsWith("\\n", index) || text.startsWith("\\r", index) ? 2 : 1;
        }
        return index;
    }

    private boolean isBoundary(int index) {
        return text.startsWith("END ", index)
                || text.startsWith("BEGIN ", index)
                || text.startsWith("Private-MAC", index);
    }
}
