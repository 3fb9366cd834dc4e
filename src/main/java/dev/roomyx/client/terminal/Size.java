package dev.roomyx.client.terminal;

/** The size of a screen, or of a part of it, in cells. */
public record Size(int columns, int rows) {}
