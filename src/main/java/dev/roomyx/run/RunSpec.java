package dev.roomyx.run;

import dev.roomyx.debate.seat.SeatSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a room is run. {@link RunSpecFile} stores it beside the log, and every later run of the room starts from it.
 *
 * @param project the project in which the room was started, or {@code null} if an earlier release did not store it
 * @param lookupFolder the start of the paths that seats may look up, which is empty for the whole repository, or {@code null} for none
 */
public record RunSpec(
        RunFormat format,
        SeatSettings seats,
        RunBounds bounds,
        @Nullable Path project,
        @Nullable String lookupFolder) {}
