package dev.roomyx.client.model;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomSource;
import dev.roomyx.query.RoomStatus;
import java.util.Optional;

/** One way to read and steer a room. The methods block, and may be called from any thread. */
sealed interface RoomAccess extends AutoCloseable permits FileAccess, ServerAccess, LocalRoomAccess {
    RoomSource source();

    /** Reads the room's answer as Markdown. */
    String answer();

    /** Sends an owner command. */
    Posted post(Order order);

    /** Returns what the room's last run has left, or nothing if one is under way or this access cannot tell. */
    default Optional<EndedRun> endedRun() {
        return Optional.empty();
    }

    /** Takes note of the room's status, and returns a better way to the room if that shows one. */
    default Optional<RoomAccess> learnFrom(RoomStatus status) {
        return Optional.empty();
    }

    /** Looks for another way to a room that has stopped answering. */
    default Optional<RoomAccess> findAgain() {
        return Optional.empty();
    }

    @Override
    default void close() {
        source().close();
    }
}
