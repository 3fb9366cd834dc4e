package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.FindingStatus;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Posts the owner's commands to a room. Where the run has ended, it records those that need no further turn itself. */
public final class OwnerSteering implements OwnerInbox {
    private static final Duration RECORDING_PATIENCE = Duration.ofSeconds(2);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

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
        if (posted.status() != Posted.Status.QUEUED || !Files.exists(room.log().path())) {
            return posted;
        }
        if (room.log().hasDispatcher()) {
            return awaitRecording(posted);
        }
        boolean needsNoSeat =
                order.kind() == CommandKind.ACCEPT || (order.kind() == CommandKind.VETO && order.targetSeq() != null);
        return needsNoSeat ? recordIfEnded(posted) : posted;
    }

    /** Waits for a run that has no server yet to take a command from the queue's file, so that the owner learns that it counts. */
    private Posted awaitRecording(Posted posted) {
        OwnerQueue queue = new OwnerQueue(room.log(), room.workspace().clock());
        new Poller(RECORDING_PATIENCE, POLL_INTERVAL)
                .await(() -> queue.pending().stream()
                        .noneMatch(command -> command.id().equals(posted.id())));
        try (LogSnapshot log = room.log().snapshot()) {
            return log.seqOfCommand(posted.id()) == null
                    ? posted
                    : new Posted(posted.id(), Posted.Status.ACCEPTED, null);
        }
    }

    /** Like {@link #post}, and if the run has ended any command is recorded at once, so that the result shows its effect. */
    public Posted postAndRecord(Order order) {
        return recordIfEnded(post(order));
    }

    /**
     * Takes back the dismissal of a review's finding.
     *
     * @throws RoomyxException if the seq is that of no dismissed finding, or the review is running
     */
    public void restore(long seq) {
        Finding finding = Stream.ofNullable(ReviewResult.of(room.log()))
                .flatMap(review -> review.findings(FindingStatus.DISMISSED).stream())
                .filter(dismissed -> dismissed.reports().anyMatch(report -> report.seq() == seq))
                .findFirst()
                .orElseThrow(
                        () -> new RoomyxException("#" + seq + " is not a dismissed finding of " + room.id() + "."));
        try (LogWriter writer = room.workspace().guard().lock(room.log(), null)) {
            writer.append(finding.reports()
                    .map(report -> Draft.of(Roster.OWNER, "The dismissal of #" + report.seq() + " is taken back.")
                            .kind(Kind.STATUS)
                            .inReplyTo(report.seq())
                            .marks(Marks.acting(Act.RESTORE, null)))
                    .toList());
        }
        RoomResult.of(room.log()).saveReport(room.workspace().clock());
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
