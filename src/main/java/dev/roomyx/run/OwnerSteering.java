package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.Workspace;
import java.util.List;

/** Posts the owner's commands to a room. Where the run has ended, it records those that need no further turn itself. */
public final class OwnerSteering implements OwnerInbox {
    private final Room room;

    public OwnerSteering(Room room) {
        this.room = room;
    }

    @Override
    public Posted post(Order order) {
        if (order.kind() == CommandKind.PAUSE && LastRun.hasEnded(room.log())) {
            throw new RoomyxException("The run has ended, so there is nothing to pause.");
        }
        Posted posted = room.post(order);
        return RunFormat.of(room.log()).needsNoSeat(order) ? recordIfEnded(posted) : posted;
    }

    /** Like {@link #post}, and if the run has ended any command is recorded at once, so that the result shows its effect. */
    public Posted postAndRecord(Order order) {
        return recordIfEnded(post(order));
    }

    private Posted recordIfEnded(Posted posted) {
        if (posted.status() != Posted.Status.QUEUED || !LastRun.hasEnded(room.log())) {
            return posted;
        }
        Workspace workspace = room.workspace();
        try {
            new OwnerQueue(room.log(), workspace.clock())
                    .recordAndAck(posted.id(), () -> workspace.guard().lock(room.log(), null));
        } catch (RoomyxException notNow) {
            return new Posted(posted.id(), Posted.Status.QUEUED, notNow.getMessage());
        }
        RoomResult.of(room.log()).saveReport(workspace.clock());
        return new Posted(posted.id(), Posted.Status.ACCEPTED, null);
    }

    @Override
    public List<OwnerCommand> pending() {
        return room.pending();
    }

    @Override
    public void ack(String id) {
        room.ack(id);
    }
}
