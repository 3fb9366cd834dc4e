package dev.roomyx.owner;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a room's owner commands until its dispatcher has dealt with them. The owner calls {@link #post}. The dispatcher
 * reads {@link #pending}, and acknowledges each command. The commands may be in a file or behind a server.
 */
public interface OwnerInbox {
    /**
     * Posts an order.
     *
     * @return the command's id, and whether it is queued or an attached dispatcher has decided on it already
     * @throws RoomyxException if the order is invalid, or the queue is full
     */
    Posted post(Order order);

    /** Returns the commands that are not acknowledged yet, oldest first. */
    List<OwnerCommand> pending();

    /**
     * Removes a command without recording it in the log.
     *
     * @throws RoomyxException if no pending command has this id
     */
    void ack(String id);

    /**
     * Records a command in the log and then acknowledges it. After a crash between the two, calling this again finds
     * the record and only acknowledges, so a command is neither lost nor repeated.
     *
     * @param lock takes the log's lock, or throws if the caller may not write
     * @throws RoomyxException if the command is neither pending nor recorded, or cannot be recorded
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
