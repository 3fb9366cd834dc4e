package dev.roomyx.registry;

import dev.roomyx.query.RoomStatus;
import org.jspecify.annotations.Nullable;

/** Asks a registered server for its state. */
public interface RoomProbe {
    /** The answer, or {@code null} if the server refuses, fails or is slow. */
    @Nullable
    RoomStatus ask(RoomEntry entry);
}
