package dev.roomyx.client;

import dev.roomyx.client.stream.MarkdownLines;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import java.util.ArrayList;
import java.util.List;

/** Draws the room's answer, once it has been loaded. Only the screen's thread uses it. */
final class AnswerPage {
    /** Longer lines are hard to read. */
    private static final int MAX_TEXT_WIDTH = 100;

    private final String introduction;
    private String markdown = "Loading…";

    AnswerPage(String introduction) {
        this.introduction = introduction;
    }

    void setText(String loaded) {
        markdown = loaded;
    }

    List<Line> draw(int columns) {
        int width = Math.min(columns, MAX_TEXT_WIDTH);
        List<Line> lines = new ArrayList<>();
        if (!introduction.isEmpty()) {
            lines.addAll(Line.of(introduction, Style.MUTED).wrap(width));
            lines.add(Line.EMPTY);
        }
        lines.addAll(MarkdownLines.of(markdown, width));
        return lines;
    }
}
