package dev.roomyx.client.stream;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.report.SafeMarkdown;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;

/** Lays a message's Markdown out in rows of a given width. Every word stays, and so does a link's address. */
public final class MarkdownLines {
    private MarkdownLines() {}

    public static List<Line> of(String body, int width) {
        return body.isBlank() ? List.of() : blocks(SafeMarkdown.parse(body), width, true);
    }

    private static List<Line> blocks(Node parent, int width, boolean spaced) {
        List<Line> lines = new ArrayList<>();
        for (Node block : children(parent)) {
            if (spaced && !lines.isEmpty() && !(block instanceof ListBlock)) {
                lines.add(Line.EMPTY);
            }
            lines.addAll(block(block, width));
        }
        return lines;
    }

    private static List<Line> block(Node node, int width) {
        if (node instanceof FencedCodeBlock code) {
            return code(code.getLiteral(), width);
        }
        if (node instanceof IndentedCodeBlock code) {
            return code(code.getLiteral(), width);
        }
        if (node instanceof BlockQuote) {
            Line bar = Line.of("│ ", Style.MUTED);
            return withPrefixes(bar, bar, blocks(node, width - 2, true));
        }
        if (node instanceof ListBlock list) {
            return list(list, width);
        }
        if (node instanceof TableBlock) {
            return table(node, width);
        }
        if (node instanceof ThematicBreak) {
            return List.of(Line.of("─".repeat(Math.max(1, Math.min(width, 24))), Style.MUTED));
        }
        return inlineRows(node).stream()
                .flatMap(line -> line.wrap(width).stream())
                .toList();
    }

    private static List<Line> code(String text, int width) {
        return text.lines()
                .flatMap(line -> Line.of(line.replace("\t", "    "), Style.ACCENT).wrap(width).stream())
                .toList();
    }

    private static List<Line> list(ListBlock list, int width) {
        List<Line> lines = new ArrayList<>();
        int number = list instanceof OrderedList ordered ? requireNonNullElse(ordered.getMarkerStartNumber(), 1) : 0;
        for (Node item : children(list)) {
            String marker = list instanceof OrderedList ? number++ + ". " : "• ";
            List<Line> content = blocks(item, width - marker.length(), false);
            lines.addAll(withPrefixes(
                    Line.of(marker, Style.MUTED),
                    Line.of(" ".repeat(marker.length())),
                    content.isEmpty() ? List.of(Line.EMPTY) : content));
        }
        return lines;
    }

    private static List<Line> withPrefixes(Line first, Line rest, List<Line> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> (i == 0 ? first : rest).add(lines.get(i)))
                .toList();
    }

    /** Columns line up where they fit; otherwise each row runs on and wraps. */
    private static List<Line> table(Node table, int width) {
        List<List<Line>> rows = children(table).stream()
                .flatMap(section -> children(section).stream())
                .map(row -> children(row).stream()
                        .map(cell -> Line.join(inlineRows(cell)))
                        .toList())
                .toList();
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).width())
                        .max()
                        .orElse(0))
                .toArray();
        boolean fits = IntStream.of(widths).sum() + 3 * (widths.length - 1) <= width;
        return rows.stream()
                .flatMap(row -> Line.join(IntStream.range(0, widths.length)
                                .mapToObj(column -> Line.of(column == 0 ? "" : " │ ", Style.MUTED)
                                        .add(fits ? row.get(column).fit(widths[column]) : row.get(column)))
                                .toList())
                        .wrap(width)
                        .stream())
                .toList();
    }

    private static List<Line> inlineRows(Node parent) {
        List<List<Line>> rows = new ArrayList<>(List.of(new ArrayList<>()));
        inline(parent, parent instanceof TableCell cell && cell.isHeader() ? Style.BOLD : Style.PLAIN, rows);
        return rows.stream().map(Line::join).toList();
    }

    private static void inline(Node node, Style outer, List<List<Line>> rows) {
        Style style = node instanceof StrongEmphasis
                ? outer.bold()
                : node instanceof Emphasis ? outer.with(Style.Effect.ITALIC) : outer;
        if (node instanceof HardLineBreak) {
            rows.add(new ArrayList<>());
        } else if (node instanceof Text text) {
            rows.get(rows.size() - 1).add(Line.of(text.getLiteral(), style));
        } else if (node instanceof Code code) {
            rows.get(rows.size() - 1).add(Line.of(code.getLiteral(), Style.ACCENT));
        }
        children(node).forEach(child -> inline(child, style, rows));
        if (node instanceof Link link
                && !(link.getFirstChild() instanceof Text label
                        && label.getLiteral().equals(link.getDestination()))) {
            rows.get(rows.size() - 1).add(Line.of(" (" + link.getDestination() + ")", Style.MUTED));
        }
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}
