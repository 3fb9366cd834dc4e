package dev.roomyx.material;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.CodeLine;
import dev.roomyx.text.Xml;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a reviewer's quote in a file, whatever its line ends and spacing. */
public final class QuoteFinder {

    private static final int MAX_QUOTE_CHARS = 5_000;
    private static final int MAX_LINES_RETURNED = 12;
    private static final Pattern WHITESPACE = Pattern.compile("(?U)\\s+");
    private static final Pattern FENCE = Pattern.compile("\\A```.*\\R|\\A`+|`++\\z");
    private static final Pattern NUMBER_AND_SIGN = Pattern.compile("(?m)^(?:\\h*+\\d++[:|]?(?: [-+])?(?= |$)|[-+])");

    /** Some lines of the file as one text, without any whitespace. */
    private static final class SearchText {

        private final String text;
        private final NavigableMap<Integer, CodeLine> linesByOffset = new TreeMap<>();

        SearchText(List<CodeLine> lines, Predicate<CodeLine> included) {
            StringBuilder joined = new StringBuilder();
            for (CodeLine line : lines) {
                String squeezed = withoutWhitespace(line.text());
                if (included.test(line) && !squeezed.isEmpty()) {
                    linesByOffset.put(joined.length(), line);
                    joined.append(squeezed);
                }
            }
            this.text = joined.toString();
        }

        /** For each line in which the quote starts, the lines that it covers. */
        List<List<CodeLine>> find(String quote) {
            List<List<CodeLine>> places = new ArrayList<>();
            int offset = text.indexOf(quote);
            while (offset >= 0) {
                int lineStart = requireNonNull(linesByOffset.floorKey(offset));
                places.add(linesByOffset.subMap(lineStart, offset + quote.length()).values().stream()
                        .limit(MAX_LINES_RETURNED)
                        .toList());
                Integer nextLine = linesByOffset.higherKey(offset);
                offset = nextLine == null ? -1 : text.indexOf(quote, nextLine);
            }
            return places;
        }
    }

    private final List<SearchText> versions;

    /** Prepares the file after the change, before it, and as the listing mixes the two. They are searched in that order. */
    public QuoteFinder(ReviewedFile file) {
        List<CodeLine> lines = file.lines();
        boolean hasRemovals = lines.stream().anyMatch(line -> line.sign() == CodeLine.REMOVED);
        SearchText after = new SearchText(lines, line -> line.sign() != CodeLine.REMOVED);
        this.versions = hasRemovals
                ? List.of(
                        after,
                        new SearchText(lines, line -> line.sign() != CodeLine.ADDED),
                        new SearchText(lines, line -> true))
                : List.of(after);
    }

    /**
     * The lines that a quote covers, up to twelve and without blank ones. There are none if the file does not have the quote.
     *
     * @param claimedLine where the reviewer says it is, which chooses among several places. Without it, a changed line is preferred.
     */
    public List<CodeLine> find(String quote, @Nullable Long claimedLine) {
        Comparator<CodeLine> likeliestFirst = Comparator.<CodeLine>comparingLong(
                        line -> claimedLine == null ? 0 : Math.abs(line.number() - claimedLine))
                .thenComparing(line -> line.sign() == CodeLine.UNCHANGED);
        for (String reading : readingsOf(quote)) {
            for (SearchText version : versions) {
                List<List<CodeLine>> places = version.find(reading);
                if (!places.isEmpty()) {
                    return Collections.min(places, Comparator.comparing(lines -> lines.get(0), likeliestFirst));
                }
            }
        }
        return List.of();
    }

    /** Models copy the prompt's escapes, line numbers and signs along with the code, or put it in a fence. */
    private static List<String> readingsOf(String quote) {
        if (quote.length() > MAX_QUOTE_CHARS) {
            return List.of();
        }
        String unfenced = FENCE.matcher(quote.strip()).replaceAll("");
        return Stream.of(quote, unfenced, NUMBER_AND_SIGN.matcher(unfenced).replaceAll(""))
                .flatMap(reading -> Stream.of(reading, Xml.unescape(reading)))
                .map(QuoteFinder::withoutWhitespace)
                .filter(reading -> !reading.isEmpty())
                .distinct()
                .toList();
    }

    private static String withoutWhitespace(String text) {
        return WHITESPACE
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
                .replaceAll("");
    }
}
