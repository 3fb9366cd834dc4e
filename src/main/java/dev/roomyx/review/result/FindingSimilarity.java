package dev.roomyx.review.result;

import dev.roomyx.log.FindingMark;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells from their words whether two findings are plainly the same. What is less plain is left to the voters. */
public final class FindingSimilarity {
    private static final double SHARE_OF_WORDS = 0.7;
    private static final int STEM_CHARS = 4;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Set<String> FILLERS =
            Set.of("a an and are as at be by can for if in is it may of on or that the to when with".split(" ", -1));

    private FindingSimilarity() {}

    /** Returns whether two findings share a line, and have much the same title. */
    public static boolean areTheSame(FindingMark one, String oneTitle, FindingMark other, String otherTitle) {
        return one.path().equals(other.path())
                && one.line() <= other.endLine()
                && other.line() <= one.endLine()
                && areAlike(oneTitle, otherTitle);
    }

    /** Returns whether two titles have most of their words in common. */
    public static boolean areAlike(String one, String other) {
        Set<String> first = stemsOf(one);
        Set<String> second = stemsOf(other);
        long shared = first.stream().filter(second::contains).count();
        return one.equals(other) || (shared > 0 && 2.0 * shared >= SHARE_OF_WORDS * (first.size() + second.size()));
    }

    private static Set<String> stemsOf(String title) {
        return WORD.matcher(title.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .filter(word -> !FILLERS.contains(word))
                .map(word -> word.substring(0, Math.min(word.length(), STEM_CHARS)))
                .collect(Collectors.toSet());
    }
}
