package dev.roomyx.client.model;

import dev.roomyx.terminal.Style;

/** A line that the terminal UI shows between two messages, such as where the connection was lost. */
public record StreamMarker(long afterSeq, String text, Style style) {}
