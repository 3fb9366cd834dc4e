package dev.roomyx.client.model;

import dev.roomyx.client.terminal.Style;

/** A line that the terminal UI shows between two messages, such as where the connection was lost. Its {@code body} is Markdown that follows the line. */
public record StreamMarker(long afterSeq, String text, Style style, String body) {
    /** A marker that is only its line. */
    public StreamMarker(long afterSeq, String text, Style style) {
        this(afterSeq, text, style, "");
    }
}
