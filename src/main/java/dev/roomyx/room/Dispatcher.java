package dev.roomyx.room;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.query.SeatStatus;
import java.util.List;

/** A dispatcher in the same process as the room's server. See {@link RoomServer#attach}. */
public interface Dispatcher {
    /**
     * Decides on an owner command while its sender waits. Calls come one at a time, oldest command first.
     *
     * <p>An accepted command is in the log before its sender hears of that. An exception counts as a refusal, unless an
     * {@link java.io.IOException} caused it. The command then stays queued and is tried again each second, and the
     * failure is logged through SLF4J.
     */
    Decision decide(OwnerCommand command);

    /** Follows an accepted command, once it is in the log as {@code seq}. */
    default void recorded(OwnerCommand command, long seq) {}

    /** What each participant's agent is doing, for {@code room.get_state}. It may be called from any thread. */
    default List<SeatStatus> seats() {
        return List.of();
    }

    /** A dispatcher's answer to an owner command. */
    sealed interface Decision {
        /** Records {@code order} in the log: the command's own, or one that spells out what its words ask for. */
        record Accept(Order order) implements Decision {}

        /** Drops the command, and tells its sender why. */
        record Refuse(String reason) implements Decision {}
    }
}
