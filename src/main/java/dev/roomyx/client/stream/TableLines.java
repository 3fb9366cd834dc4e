package dev.roomyx.client.stream;

import static java.util.stream.Collectors.joining;

import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Draws a table with its columns lined up. A cell that is too wide wraps inside its column.
 *
 * @param rows the header first, and all of the same length
 * @param alignsRight for each column, whether its cells end at its right edge
 */
record TableLines(List<List<Line>> rows, List<Boolean> alignsRight) {
    private static final String SEPARATOR = " │ ";
    private static final int NARROWEST_WRAPPED_COLUMN = 6;

    /** Where even narrow columns do not fit, each row runs on and wraps. */
    List<Line> draw(int width) {
        int[] widths = widthsWithin(width - SEPARATOR.length() * (alignsRight.size() - 1));
        List<Line> lines = new ArrayList<>();
        for (List<Line> cells : rows) {
            boolean isHeader = lines.isEmpty();
            lines.addAll(widths.length == 0 ? joined(cells).wrap(width) : aligned(cells, widths));
            if (isHeader && widths.length > 0) {
                lines.add(Line.of(IntStream.of(widths).mapToObj("─"::repeat).collect(joining("─┼─")), Style.MUTED));
            }
        }
        return lines;
    }

    /** Cuts the widest columns down to a common width, until all fit. It is empty if they cannot. */
    private int[] widthsWithin(int available) {
        int[] natural = IntStream.range(0, alignsRight.size())
                .map(column -> rows.stream()
                        .mapToInt(cells -> cells.get(column).width())
                        .reduce(1, Math::max))
                .toArray();
        for (int cap = available; cap >= NARROWEST_WRAPPED_COLUMN; cap--) {
            int widest = cap;
            int[] widths =
                    IntStream.of(natural).map(width -> Math.min(width, widest)).toArray();
            if (IntStream.of(widths).sum() <= available) {
                return widths;
            }
        }
        return new int[0];
    }

    private List<Line> aligned(List<Line> cells, int[] widths) {
        List<List<Line>> wrapped = IntStream.range(0, widths.length)
                .mapToObj(column -> cells.get(column).wrap(widths[column]))
                .toList();
        int height = wrapped.stream().mapToInt(List::size).reduce(1, Math::max);
        List<Line> lines = new ArrayList<>();
        for (int row = 0; row < height; row++) {
            List<Line> parts = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                Line part =
                        row < wrapped.get(column).size() ? wrapped.get(column).get(row) : Line.EMPTY;
                int padding = alignsRight.get(column) ? Math.max(0, widths[column] - part.width()) : 0;
                parts.add(Line.of(" ".repeat(padding)).add(part).fit(widths[column]));
            }
            lines.add(joined(parts));
        }
        return lines;
    }

    private static Line joined(List<Line> cells) {
        List<Line> parts = new ArrayList<>();
        for (Line cell : cells) {
            if (!parts.isEmpty()) {
                parts.add(Line.of(SEPARATOR, Style.MUTED));
            }
            parts.add(cell);
        }
        return Line.join(parts);
    }
}
