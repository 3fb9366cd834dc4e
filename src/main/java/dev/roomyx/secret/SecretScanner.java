package dev.roomyx.secret;

import java.util.List;

/**
 * Finds and masks the secrets that {@link SecretRules} describes. It is thread-safe, and takes linear time. Nothing in
 * a text, such as a comment meant for another scanner, switches it off.
 */
public final class SecretScanner {
    private static final KeywordIndex INDEX = new KeywordIndex(SecretRules.ALL);

    private SecretScanner() {}

    /** Returns the secrets in order. They do not overlap. */
    public static List<FoundSecret> find(String text) {
        return INDEX.scan(text).secrets();
    }

    /**
     * Replaces each secret, and each line of a private key's body, by {@code [masked: <kind>]}. All else stays as it
     * is, so line numbers hold. Masking the result changes nothing.
     */
    public static String mask(String text) {
        List<FoundSecret> parts = INDEX.scan(text).parts();
        if (parts.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder(text.length());
        int copied = 0;
        for (FoundSecret part : parts) {
            masked.append(text, copied, part.start())
                    .append("[masked: ")
                    .append(part.kind())
                    .append(']');
            copied = part.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }
}
