package dev.roomyx.owner;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a room's owner commands wait for its dispatcher: in a file, or behind a server. */
public interface OwnerInbox {
    Posted post(Order order);

    /** Oldest first. */
    List<OwnerCommand> pending();

    /** Removes a command. One that is not pending is an error. */
    void ack(String id);

    /**
     * Records a command in the log and then acknowledges it. After a crash between the two, calling this again finds the
     * record and only acknowledges; so a command is neither lost nor repeated.
     *
     * @param lock takes the log's lock, or refuses
     */
    default Acknowledged recordAndAck(String id, Supplier<LogWriter> lock) {
        OwnerCommand command = findPending(id);
        Long seq;
        try (LogWriter writer = lock.get();
                LogSnapshot log = writer.log().snapshot()) {
            seq = command != null ? Long.valueOf(command.recordIn(writer)) : log.seqOfCommand(id);
        }
        if (command != null) {
            ackIfStillPending(id);
        } else if (seq == null) {
            // The command is neither pending nor recorded, which the inbox reports in its own words.
            ack(id);
        }
        return new Acknowledged(id, seq);
    }

    /** Another client may have acknowledged the command while it was being recorded, which is no error. */
    private void ackIfStillPending(String id) {
        try {
            ack(id);
        } catch (RoomyxException e) {
            if (findPending(id) != null) {
                throw e;
            }
        }
    }

    private @Nullable OwnerCommand findPending(String id) {
        for (OwnerCommand command : pending()) {
            if (command.id().equals(id)) {
                return command;
            }
        }
        return null;
    }
}
