package dev.roomyx.review.memory;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.FindingMark;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.ReviewedFile;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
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
        List<CodeLine> quoted = earlier.quotedLines();
        List<FindingMark> places = material.files().stream()
                .filter(file ->
                        file.path().equals(earlier.path()) || file.change().equals("renamed from " + earlier.path()))
                .flatMap(file -> placesIn(file, quoted, earlier))
                .toList();
        if (places.size() == 1 && !earlier.isRepeated()) {
            return moved(earlier, places.get(0));
        }
        Set<String> surroundings = surroundingsOf(earlier);
        ToLongFunction<FindingMark> shared = place ->
                surroundingsOf(place).stream().filter(surroundings::contains).count();
        // If the code was there only once, one of the places must be it. Otherwise the one that was meant may be the
        // one that has gone.
        return places.stream()
                .max(Comparator.comparingLong(shared))
                .filter(place -> !earlier.isRepeated() || 3 * shared.applyAsLong(place) >= 2L * surroundings.size())
                .map(place -> moved(earlier, place))
                .orElse(null);
    }

    private static Stream<FindingMark> placesIn(ReviewedFile file, List<CodeLine> quoted, FindingMark earlier) {
        return file.occurrencesOf(quoted).stream()
                .sorted(Comparator.comparingLong(lines -> Math.abs(lines.get(0).number() - earlier.line())))
                .limit(NEAREST_PLACES)
                .map(lines -> file.markOf(lines, earlier.severity()));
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
