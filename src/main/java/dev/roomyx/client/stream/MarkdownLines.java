package dev.roomyx.client.stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.text.SafeMarkdown;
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

/** Renders a message's Markdown as styled lines of a given width. No word is dropped, nor is a link's address. */
public final class MarkdownLines {

    private MarkdownLines() {}

    /** Renders {@code body}, wrapped to {@code width} cells. A blank body gives no lines. */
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

    /** Puts {@code first} before the first line, and {@code rest} before each of the others. */
    private static List<Line> withPrefixes(Line first, Line rest, List<Line> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> (i == 0 ? first : rest).add(lines.get(i)))
                .toList();
    }

    private static List<Line> table(Node table, int width) {
        List<Boolean> alignsRight = children(
                        requireNonNull(table.getFirstChild().getFirstChild()))
                .stream()
                .map(cell -> ((TableCell) cell).getAlignment() == TableCell.Alignment.RIGHT)
                .toList();
        return new TableLines(tableCells(table), alignsRight).draw(width);
    }

    private static List<List<Line>> tableCells(Node table) {
        List<List<Line>> rows = new ArrayList<>();
        for (Node section : children(table)) {
            for (Node row : children(section)) {
                rows.add(children(row).stream()
                        .map(cell -> Line.join(inlineRows(cell)))
                        .toList());
            }
        }
        return rows;
    }

    private static List<Line> inlineRows(Node parent) {
        List<List<Line>> rows = new ArrayList<>(List.of(new ArrayList<>()));
        inline(parent, parent instanceof TableCell cell && cell.isHeader() ? Style.BOLD : Style.PLAIN, rows);
        return rows.stream().map(Line::join).toList();
    }

    /** Appends the text of a node and its children to the last of {@code rows}. A line break starts a new row. */
    private static void inline(Node node, Style outer, List<List<Line>> rows) {
        Style style = styleOf(node, outer);
        if (node instanceof HardLineBreak) {
            rows.add(new ArrayList<>());
        } else if (node instanceof Text text) {
            append(rows, Line.of(text.getLiteral(), style));
        } else if (node instanceof Code code) {
            append(rows, Line.of(code.getLiteral(), Style.ACCENT));
        }
        children(node).forEach(child -> inline(child, style, rows));
        if (node instanceof Link link && !showsItsAddress(link)) {
            append(rows, Line.of(" (" + link.getDestination() + ")", Style.MUTED));
        }
    }

    private static Style styleOf(Node node, Style outer) {
        if (node instanceof StrongEmphasis) {
            return outer.bold();
        }
        if (node instanceof Emphasis) {
            return outer.with(Style.Effect.ITALIC);
        }
        return outer;
    }

    private static boolean showsItsAddress(Link link) {
        return link.getFirstChild() instanceof Text label && label.getLiteral().equals(link.getDestination());
    }

    private static void append(List<List<Line>> rows, Line part) {
        rows.get(rows.size() - 1).add(part);
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}
