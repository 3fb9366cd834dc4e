package dev.roomyx.writer;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;

/** Decides on the owner commands that reach an {@link AttachedWriter}. Calls come one at a time, oldest command first. */
public interface OwnerCommandHandler {
    /**
     * Returns the order to record: the command's own, or one that spells out what its words ask for.
     *
     * @throws RuntimeException to refuse the command. The message is the reason that its sender is given.
     */
    Order accept(OwnerCommand command);

    /** Follows an accepted command, once it is in the log as {@code seq}. */
    void recorded(OwnerCommand command, long seq);
}
