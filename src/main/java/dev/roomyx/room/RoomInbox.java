package dev.roomyx.room;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.writer.AttachedWriter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The server's inbox: the queue, with the attached dispatcher in front of it while there is one. */
final class RoomInbox implements OwnerInbox {
    private record Attached(AttachedWriter writer, Supplier<List<SeatStatus>> seats) {}

    private final OwnerQueue queue;
    private volatile @Nullable Attached attached;

    RoomInbox(OwnerQueue queue) {
        this.queue = queue;
    }

    /** From now on, commands go to {@code writer}, and {@code seats} says what the room's agents are doing. */
    void attach(AttachedWriter writer, Supplier<List<SeatStatus>> seats) {
        attached = new Attached(writer, seats);
    }

    List<SeatStatus> seats() {
        Attached current = attached;
        return current != null && current.writer().isOpen() ? current.seats().get() : List.of();
    }

    void detach() {
        Attached current = attached;
        if (current != null) {
            current.writer().close();
        }
    }

    @Override
    public Posted post(Order order) {
        Attached current = attached;
        return current != null ? current.writer().post(order) : queue.post(order);
    }

    @Override
    public List<OwnerCommand> pending() {
        return queue.pending();
    }

    @Override
    public void ack(String id) {
        queue.ack(id);
    }
}
