package dev.roomyx.review.material;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.CodeLine;
import dev.roomyx.text.Xml;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a reviewer's quote in a file, whatever its line ends and spacing, and even if dots stand for a piece of it. */
public final class QuoteFinder {

    private static final int MAX_QUOTE_CHARS = 5_000;
    private static final int MAX_LINES_RETURNED = 12;
    private static final Pattern WHITESPACE = Pattern.compile("(?U)\\s+");
    private static final Pattern FENCE = Pattern.compile("\\A```.*\\R|\\A`+|`++\\z");
    private static final Pattern NUMBER_AND_SIGN = Pattern.compile("(?m)^(?:\\h*+\\d++[:|]?(?: [-+])?(?= |$)|[-+])");

    private static final Pattern ELLIPSIS =
            Pattern.compile("/\\*(?:\\.{3}|…)\\*/|\\[(?:\\.{3}|…)]|(?://|#)?(?:\\.{3,}+|…)");

    /** A quote with gaps must have a piece this long, since a few brackets are found anywhere. */
    private static final int SHORTEST_TELLING_PIECE = 4;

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

        /** For each line in which the first piece starts and from which the others follow in order, the lines that they cover. */
        List<List<CodeLine>> find(List<String> pieces) {
            List<List<CodeLine>> places = new ArrayList<>();
            int[] offsets = new int[pieces.size()];
            Arrays.fill(offsets, -1);
            Integer from = 0;
            while (from != null && advance(pieces, offsets, from)) {
                int last = pieces.size() - 1;
                int end = offsets[last] + pieces.get(last).length();
                if (end - offsets[0] <= MAX_QUOTE_CHARS) {
                    int lineStart = requireNonNull(linesByOffset.floorKey(offsets[0]));
                    places.add(linesByOffset.subMap(lineStart, end).values().stream()
                            .limit(MAX_LINES_RETURNED)
                            .toList());
                }
                from = linesByOffset.higherKey(offsets[0]);
            }
            return places;
        }

        /** Moves each piece's offset to its first place after the piece before it. Offsets only grow, so no text is searched twice. */
        private boolean advance(List<String> pieces, int[] offsets, int from) {
            int earliest = from;
            for (int index = 0; index < pieces.size(); index++) {
                if (offsets[index] < earliest) {
                    offsets[index] = text.indexOf(pieces.get(index), earliest);
                }
                if (offsets[index] < 0) {
                    return false;
                }
                earliest = offsets[index] + pieces.get(index).length();
            }
            return true;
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
        List<String> readings = readingsOf(quote);
        List<List<String>> wholeThenInPieces = Stream.concat(
                        readings.stream().map(List::of), readings.stream().flatMap(QuoteFinder::inPieces))
                .toList();
        for (List<String> reading : wholeThenInPieces) {
            for (SearchText version : versions) {
                List<List<CodeLine>> places = version.find(reading);
                if (!places.isEmpty()) {
                    return Collections.min(places, Comparator.comparing(lines -> lines.get(0), likeliestFirst));
                }
            }
        }
        return List.of();
    }

    /** Returns the pieces between a reading's dots, unless it has no dots or too little is left. */
    private static Stream<List<String>> inPieces(String reading) {
        List<String> pieces = ELLIPSIS.splitAsStream(reading)
                .filter(piece -> !piece.isEmpty())
                .toList();
        boolean tells = pieces.stream().anyMatch(piece -> piece.length() >= SHORTEST_TELLING_PIECE);
        return tells && !pieces.contains(reading) ? Stream.of(pieces) : Stream.empty();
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
