package dev.roomyx.review.memory;

import static dev.roomyx.log.CodeLine.withoutWhitespace;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.FindingMark;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.QuoteFinder;
import dev.roomyx.review.material.ReviewedFile;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a finding's code into a later state of the change. */
public final class FindingLocator {
    /** A shorter line, such as a brace, says nothing about where it is. */
    private static final int SHORTEST_TELLING_LINE = 4;

    /** So many places are compared, since a line such as {@code return;} can have thousands. */
    private static final int NEAREST_PLACES = 50;

    private FindingLocator() {}

    /** Returns the finding's mark at the place where its code is now, or {@code null} if the change no longer has that code. */
    public static @Nullable FindingMark locate(FindingMark earlier, Material material) {
        Stream<ReviewedFile> files = material.files().stream()
                .filter(file ->
                        file.path().equals(earlier.path()) || file.change().equals("renamed from " + earlier.path()));
        // If the code was there only once, one of the places must be it. Otherwise the one that was meant may be the
        // one that has gone.
        return bestPlace(earlier, files, earlier.isRepeated());
    }

    /** Like {@link #locate}, in other files or on another branch, where the same lines are the same code only among the same others. */
    static @Nullable FindingMark locateWithSurroundings(
            FindingMark earlier, Material material, Predicate<String> paths) {
        return bestPlace(earlier, material.files().stream().filter(file -> paths.test(file.path())), true);
    }

    private static @Nullable FindingMark bestPlace(
            FindingMark earlier, Stream<ReviewedFile> files, boolean needsSurroundings) {
        Set<String> surroundings = surroundingsOf(earlier);
        ToLongFunction<FindingMark> shared = place ->
                surroundingsOf(place).stream().filter(surroundings::contains).count();
        return files.flatMap(file -> placesIn(file, earlier))
                .max(Comparator.comparingLong(shared))
                .filter(place -> !needsSurroundings || 3 * shared.applyAsLong(place) >= 2L * surroundings.size())
                .map(place -> moved(earlier, place))
                .orElse(null);
    }

    private static Stream<FindingMark> placesIn(ReviewedFile file, FindingMark earlier) {
        List<List<CodeLine>> places = file.occurrencesOf(earlier.quotedLines());
        return (places.isEmpty() ? rewrappedIn(file, earlier) : places.stream())
                .sorted(Comparator.comparingLong(lines -> Math.abs(lines.get(0).number() - earlier.line())))
                .limit(NEAREST_PLACES)
                .map(lines -> file.markOf(lines, earlier.severity()));
    }

    /** Finds the quote where a formatter has only changed its spaces and line breaks. */
    private static Stream<List<CodeLine>> rewrappedIn(ReviewedFile file, FindingMark earlier) {
        List<CodeLine> lines = new QuoteFinder(file).find(earlier.quote(), earlier.line());
        String text = lines.stream()
                .filter(line -> !line.isRemoved())
                .map(CodeLine::text)
                .collect(joining());
        boolean isTheSame =
                !earlier.isOnRemovedCode() && withoutWhitespace(text).equals(withoutWhitespace(earlier.quote()));
        return isTheSame && !lines.isEmpty() ? Stream.of(lines) : Stream.of();
    }

    /** Returns the lines before and after the quote, each marked with its side. */
    private static Set<String> surroundingsOf(FindingMark mark) {
        List<CodeLine> quoted = mark.quotedLines();
        return mark.code().stream()
                .filter(line -> !quoted.contains(line) && line.text().strip().length() >= SHORTEST_TELLING_LINE)
                .map(line ->
                        (line.number() < mark.line() ? "<" : ">") + line.text().strip())
                .collect(Collectors.toSet());
    }

    /** A fix is dropped if the lines are now indented otherwise. */
    private static FindingMark moved(FindingMark earlier, FindingMark place) {
        boolean fixFits = textsOf(earlier).equals(textsOf(place));
        return place.reportedAs(earlier.isRemark(), fixFits ? earlier.fix() : null)
                .settledAs(requireNonNullElse(earlier.id(), ""), earlier.severity());
    }

    private static List<String> textsOf(FindingMark mark) {
        return mark.quotedLines().stream().map(CodeLine::text).toList();
    }
}
