package dev.roomyx.verdict;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares the short answers that drafts give to a question with one checkable answer. */
public final class FinalAnswers {
    /** What may wrap an answer, such as quotes, emphasis and a full stop. A sign or a decimal point before a number does not. */
    private static final Pattern WRAPPING =
            Pattern.compile("^(?:(?![-.]\\d)[\\p{P}\\s`])+|[\\p{P}\\s`&&[^%#]]+$", Pattern.UNICODE_CHARACTER_CLASS);

    /** Punctuation that does not change a meaning. Before a digit it does, as in 1.5, 1,5 and x-1, and so does a space between digits. */
    private static final Pattern FILLER =
            Pattern.compile("[\\p{P}`&&[^%#&/*()]](?!\\d)|(?<!\\d)\\s+|\\s+(?!\\d)", Pattern.UNICODE_CHARACTER_CLASS);

    /** A factorial or a prime, as in {@code n!} and {@code f'(x)}, which is no punctuation. */
    private static final Pattern OPERATOR = Pattern.compile("(?<=[\\d)]|\\b\\p{L})!|(?<=\\b\\p{L})'+(?=\\()");

    private FinalAnswers() {}

    /** Returns whether both are given, and differ only in case, spacing and punctuation. */
    public static boolean areEqual(@Nullable String one, @Nullable String other) {
        return one != null && other != null && keyOf(one).equals(keyOf(other));
    }

    private static String keyOf(String answer) {
        String text = Normalizer.normalize(answer, Normalizer.Form.NFC)
                .toUpperCase(Locale.ROOT)
                .replaceAll("[−–]", "-");
        String spelled =
                OPERATOR.matcher(text).replaceAll(sign -> "OP" + sign.group().length());
        String key = FILLER.matcher(
                        WRAPPING.matcher(spelled.replaceAll("- +(?=\\d)", "-")).replaceAll(""))
                .replaceAll("");
        return key.isEmpty() ? text.strip() : key;
    }
}
