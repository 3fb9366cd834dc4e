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
        return replace(INDEX.scan(text).parts(), text);
    }

    /**
     * Masks only the secrets that are almost surely real. This is for what models write, in which an example such as {@code
     * password: hunter2} may be the very answer.
     */
    public static String maskCertain(String text) {
        return replace(
                INDEX.scan(text).parts().stream().filter(FoundSecret::isCertain).toList(), text);
    }

    /** Returns what stands in the place of a secret of this kind. */
    public static String marker(String kind) {
        return "[masked: " + kind + "]";
    }

    private static String replace(List<FoundSecret> parts, String text) {
        if (parts.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder(text.length());
        int copied = 0;
        for (FoundSecret part : parts) {
            masked.append(text, copied, part.start()).append(marker(part.kind()));
            copied = part.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }
}
