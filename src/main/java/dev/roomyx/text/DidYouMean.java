package dev.roomyx.text;

import java.util.Collection;
import java.util.Locale;
import org.jline.utils.Levenshtein;
import org.jspecify.annotations.Nullable;

/** Finds what a mistyped word was meant to be. */
public final class DidYouMean {

    private static final int MAX_DISTANCE = 2;

    private DidYouMean() {}

    /** The closest candidate within two edits, ignoring letter case. */
    public static @Nullable String nearest(String word, Collection<String> candidates) {
        String best = null;
        int bestDistance = MAX_DISTANCE + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - word.length()) < bestDistance) {
                int distance = Levenshtein.distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                if (distance < bestDistance) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return best;
    }

    /** A sentence to append to an error, with its leading space; empty if nothing is close. */
    public static String suggestion(String word, Collection<String> candidates) {
        String nearest = nearest(word, candidates);
        return nearest == null ? "" : " Did you mean " + nearest + "?";
    }
}
