package dev.roomyx.client.model;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomSource;
import dev.roomyx.run.RoomResult;

/** Reads a log, and takes no command. */
record FileAccess(RoomLog log, RoomSource source) implements RoomAccess {
    @Override
    public String answer() {
        return RoomResult.of(log).markdown();
    }

    @Override
    public Posted post(Order order) {
        throw new RoomyxException("This room is read-only: it takes no owner command.");
    }
}
