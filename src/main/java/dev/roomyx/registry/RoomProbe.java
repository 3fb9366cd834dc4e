package dev.roomyx.registry;

import dev.roomyx.query.RoomStatus;
import org.jspecify.annotations.Nullable;

/** Asks a registered server for its state, to learn whether it is still there. Several threads may call it at once. */
public interface RoomProbe {
    /**
     * Returns the server's answer, or {@code null} if it refuses, fails or is slow. It must not throw for any of these.
     */
    @Nullable
    RoomStatus ask(RoomEntry entry);
}
