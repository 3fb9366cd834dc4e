package dev.roomyx.workspace;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.writer.AttachedWriter;
import java.util.List;

/** The inbox of a room whose dispatcher is in this process. A post gets the dispatcher's answer at once. */
record AttachedOwnerInbox(OwnerQueue queue, AttachedWriter writer) implements OwnerInbox {
    @Override
    public Posted post(Order order) {
        return writer.post(order);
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
