package dev.roomyx.cli;

import dev.roomyx.text.DisplayWidth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Builds a help text from paragraphs and lists, with an empty line between them, for a terminal of 80 columns. */
final class HelpLayout {
    private static final int WIDTH = 80;
    private static final String INDENT = "  ";
    private static final String GAP = "  ";
    /** A longer term gets a line to itself, so that it does not squeeze the texts of all the others. */
    private static final int LONGEST_TERM = 22;

    private final StringJoiner blocks = new StringJoiner("\n\n");

    HelpLayout paragraph(String text) {
        blocks.add(String.join("\n", wrap(text, WIDTH)));
        return this;
    }

    /** Adds command lines under a heading, unless there are none. They are not wrapped, so that they can be copied. */
    HelpLayout examples(List<String> lines) {
        if (!lines.isEmpty()) {
            blocks.add("Examples:\n" + INDENT + String.join("\n" + INDENT, lines));
        }
        return this;
    }

    /** Adds terms and their texts in two columns under a heading, unless there are none. */
    HelpLayout list(String heading, Map<String, String> textsByTerm) {
        if (textsByTerm.isEmpty()) {
            return this;
        }
        int termWidth = 0;
        for (String term : textsByTerm.keySet()) {
            if (term.length() <= LONGEST_TERM) {
                termWidth = Math.max(termWidth, term.length());
            }
        }
        String margin = INDENT + " ".repeat(termWidth) + GAP;
        StringBuilder list = new StringBuilder(heading).append(':');
        for (Map.Entry<String, String> row : textsByTerm.entrySet()) {
            String term = row.getKey();
            list.append('\n').append(INDENT).append(term);
            if (term.length() <= termWidth) {
                list.append(" ".repeat(termWidth - term.length())).append(GAP);
            } else {
                list.append('\n').append(margin);
            }
            list.append(String.join("\n" + margin, wrap(row.getValue(), WIDTH - margin.length())));
        }
        blocks.add(list);
        return this;
    }

    private static List<String> wrap(String text, int width) {
        if (text.length() <= width) {
            return List.of(text);
        }
        List<String> lines = new ArrayList<>();
        for (DisplayWidth.Range line : DisplayWidth.wrap(text, width)) {
            lines.add(text.substring(line.start(), line.end()));
        }
        return lines;
    }

    @Override
    public String toString() {
        return blocks.toString();
    }
}
