package dev.roomyx.client.terminal;

import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;

/** An editable line of text. It scrolls to keep its cursor in view, and moves by whole grapheme clusters. */
public final class TextField {
    private String text;
    private int cursor;

    public TextField(String text) {
        this.text = text;
        this.cursor = text.length();
    }

    public String text() {
        return text;
    }

    /** Applies an editing key, such as Backspace or Ctrl-W. Any other key's text is inserted at the cursor. */
    public void press(Key key) {
        switch (key.name()) {
            case "Left" -> cursor = previous(cursor);
            case "Right" -> cursor = next();
            case "Home", "Ctrl-A" -> cursor = 0;
            case "End", "Ctrl-E" -> cursor = text.length();
            case "Backspace" -> replace(previous(cursor), cursor, "");
            case "Delete" -> replace(cursor, next(), "");
            case "Ctrl-U" -> replace(0, cursor, "");
            case "Ctrl-K" -> replace(cursor, text.length(), "");
            case "Ctrl-W" -> replace(text.substring(0, cursor).stripTrailing().lastIndexOf(' ') + 1, cursor, "");
            default -> replace(cursor, cursor, SafeText.block(key.text()));
        }
    }

    private void replace(int start, int end, String replacement) {
        text = text.substring(0, start) + replacement + text.substring(end);
        cursor = start + replacement.length();
    }

    private int next() {
        return cursor == text.length() ? cursor : DisplayWidth.clusterEnd(text, cursor);
    }

    private int previous(int index) {
        int start = 0;
        while (start < index && DisplayWidth.clusterEnd(text, start) < index) {
            start = DisplayWidth.clusterEnd(text, start);
        }
        return start;
    }

    /**
     * Draws the text in {@code width} cells. A {@code focused} field shows the part around its cursor, with the cursor
     * in reverse video.
     */
    public Line draw(int width, boolean focused) {
        if (!focused) {
            return Line.of(shown(text)).truncate(width);
        }
        String before = shown(text.substring(0, cursor));
        int available = Math.max(0, width - 3);
        int excess = DisplayWidth.width(before) - available;
        Line left = excess <= 0
                ? Line.of(before)
                : Line.of("…", Style.MUTED).add(before.substring(DisplayWidth.fit(before, 0, excess + 1)));
        String under = cursor == text.length() ? " " : shown(text.substring(cursor, next()));
        return left.add(under, Style.PLAIN.with(Style.Effect.REVERSE))
                .add(shown(text.substring(next())))
                .truncate(width);
    }

    private static String shown(String text) {
        return SafeText.line(text.replace('\n', '↵'));
    }
}
