package dev.roomyx.owner;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import java.util.List;
import java.util.function.Supplier;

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
        OwnerCommand command = pending().stream()
                .filter(pending -> pending.id().equals(id))
                .findFirst()
                .orElse(null);
        Long seq;
        try (LogWriter writer = lock.get();
                LogSnapshot log = writer.log().snapshot()) {
            seq = command != null ? Long.valueOf(command.recordIn(writer)) : log.seqOfCommand(id);
        }
        if (command != null || seq == null) {
            ack(id);
        }
        return new Acknowledged(id, seq);
    }
}
