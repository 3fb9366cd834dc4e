package dev.roomyx.room;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.writer.OwnerCommandHandler;

/** Puts owner commands to an embedder's {@link Dispatcher}. */
record DispatcherCommandHandler(Dispatcher dispatcher) implements OwnerCommandHandler {
    @Override
    public Order accept(OwnerCommand command) {
        Dispatcher.Decision decision = dispatcher.decide(command);
        if (decision instanceof Dispatcher.Decision.Refuse refusal) {
            throw new RoomyxException(refusal.reason());
        }
        return ((Dispatcher.Decision.Accept) decision).order();
    }

    @Override
    public void recorded(OwnerCommand command, long seq) {
        dispatcher.recorded(command, seq);
    }
}
