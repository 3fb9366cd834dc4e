package dev.roomyx.text;

import java.util.regex.Pattern;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;

/**
 * Recognises Markdown that would cost far more time, stack or output than its size. Such text is shown as it was
 * written.
 */
final class MarkdownLimits {

    private static final int MAX_CHARS = 64 << 10;
    private static final int MAX_DEPTH = 32;
    private static final int MAX_INDENT = 40;
    private static final int MAX_PADDED_CELLS = 2_000;
    private static final int MAX_OPENERS = 500;

    /** Rendering may add this many characters for each that was written, and {@link #FREE_CHARS} besides. */
    private static final int MAX_GROWTH = 2;

    private static final int FREE_CHARS = 2_000;

    /** For each start of a link or of an HTML declaration, the parser may read the whole paragraph again. */
    private static final Pattern OPENER = Pattern.compile("\\[|<[!?]");

    private long charsLeft;

    private MarkdownLimits(String text) {
        this.charsLeft = (long) MAX_GROWTH * text.length() + FREE_CHARS;
    }

    static boolean isCostlyToParse(String text) {
        return text.length() > MAX_CHARS
                || mayPadTables(text)
                || OPENER.matcher(text).results().count() > MAX_OPENERS;
    }

    /** A table's short rows are filled up to the width of its header, so a small text could make a million cells. */
    private static boolean mayPadTables(String text) {
        long widestRow = text.lines()
                .mapToLong(line ->
                        line.chars().filter(character -> character == '|').count())
                .max()
                .orElse(0);
        return widestRow * text.lines().count() > text.length() + MAX_PADDED_CELLS;
    }

    /**
     * Besides nesting, two things make a tree larger than its text: an address that is defined once and used often, and
     * lines that take the indent of a list or quote without repeating its marker.
     */
    static boolean isCostlyToRender(Node document, String text) {
        return !new MarkdownLimits(text).admits(document, 0, 0);
    }

    private boolean admits(Node node, int depth, int outerIndent) {
        int indent = outerIndent + indentOf(node);
        if (node instanceof Link link) {
            charsLeft -= link.getDestination().length();
        } else if (node instanceof Image image) {
            charsLeft -= image.getDestination().length();
        } else if (node instanceof FencedCodeBlock code) {
            charsLeft -= indent * code.getLiteral().lines().count();
        } else if (node instanceof IndentedCodeBlock code) {
            charsLeft -= indent * code.getLiteral().lines().count();
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            charsLeft -= indent;
        }
        if (depth > MAX_DEPTH || indent > MAX_INDENT || charsLeft < 0) {
            return false;
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            if (!admits(child, depth + 1, indent)) {
                return false;
            }
        }
        return true;
    }

    /** The width of the marker that stands before the node's lines, such as {@code "> "} or {@code "12. "}. */
    private static int indentOf(Node node) {
        if (node instanceof OrderedList list) {
            return (list.getMarkerStartNumber() + ". ").length();
        }
        return node instanceof BulletList || node instanceof BlockQuote ? 2 : 0;
    }
}
