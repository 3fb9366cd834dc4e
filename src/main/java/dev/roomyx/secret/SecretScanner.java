package dev.roomyx.secret;

import java.util.List;
import java.util.function.Predicate;

/**
 * Finds and masks the secrets that {@link SecretRules} describes. It is thread-safe, and takes linear time. Nothing in
 * a text, such as a comment meant for another scanner, switches it off. No key is checked against any service. Masking
 * must not hide code from a reviewer, so a password that has a space, or that reads as a call, a variable or a
 * template, is masked in part or not at all.
 */
public final class SecretScanner {
    static final String MARKER = "[masked: ";

    private static final int MOST_PASSES = 4;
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
        return mask(text, secret -> true);
    }

    /**
     * Masks only the secrets that are almost surely real. This is for what models write, in which an example such as {@code
     * password: hunter2} may be the very answer.
     */
    public static String maskCertain(String text) {
        return mask(text, FoundSecret::isCertain);
    }

    /** Returns what stands in the place of a secret of this kind. */
    public static String marker(String kind) {
        return MARKER + kind + "]";
    }

    private static String mask(String text, Predicate<FoundSecret> wanted) {
        // Where secrets run into each other, masking one can set the next one apart.
        String masked = text;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            List<FoundSecret> parts =
                    INDEX.scan(masked).parts().stream().filter(wanted).toList();
            if (parts.isEmpty()) {
                break;
            }
            masked = replace(masked, parts);
        }
        return masked;
    }

    private static String replace(String text, List<FoundSecret> parts) {
        StringBuilder masked = new StringBuilder(text.length());
        int copied = 0;
        for (FoundSecret part : parts) {
            masked.append(text, copied, part.start()).append(marker(part.kind()));
            copied = part.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }
}
