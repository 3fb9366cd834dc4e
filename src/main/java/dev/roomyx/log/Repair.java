package dev.roomyx.log;

import java.nio.file.Path;

/** What a repair did. */
public record Repair(Path backup, long removedLines) {}
