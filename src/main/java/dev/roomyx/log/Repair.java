package dev.roomyx.log;

import java.nio.file.Path;

/**
 * What {@link LogWriter#repair} did.
 *
 * @param backup the copy of the log as it was before
 * @param removedLines how many unreadable lines were removed
 */
public record Repair(Path backup, long removedLines) {}
