package dev.roomyx.room;

import dev.roomyx.log.RoomLog;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.writer.ProcessLease;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server's inbox: the queue, with the attached dispatcher in front of it while there is one. */
final class RoomInbox implements OwnerInbox {
    private final OwnerQueue queue;
    private volatile @Nullable Attachment attachment;

    RoomInbox(OwnerQueue queue) {
        this.queue = queue;
    }

    Attachment attach(RoomLog log, Dispatcher dispatcher, ProcessLease lease) {
        Attachment attached = new Attachment(log, queue, dispatcher, lease);
        try {
            attached.start();
        } catch (RuntimeException e) {
            attached.close();
            throw e;
        }
        attachment = attached;
        return attached;
    }

    List<SeatStatus> seats() {
        Attachment attached = attachment;
        return attached != null ? attached.seats() : List.of();
    }

    void detach() {
        Attachment attached = attachment;
        if (attached != null) {
            attached.close();
        }
    }

    @Override
    public Posted post(Order order) {
        Attachment attached = attachment;
        return attached != null ? attached.post(order) : queue.post(order);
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
