package dev.roomyx.client.model;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomSource;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunService;
import dev.roomyx.run.RunState;
import dev.roomyx.run.RunStatus;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.workspace.Room;
import java.util.Optional;

/**
 * Reads a room that roomyx has run from its files, and steers it as the pages do. It needs no server. A follow-up after the
 * end gets a process of its own, so it is answered even if the viewer quits.
 */
record LocalRoomAccess(Room room, RoomSource source, RunService runs, DetachedLauncher launcher) implements RoomAccess {
    @Override
    public String answer() {
        return RoomResult.of(room.log()).markdown();
    }

    @Override
    public synchronized Posted post(Order order) {
        if (order.kind() != CommandKind.SAY) {
            return new OwnerSteering(room).postAndRecord(order);
        }
        String id = runs.followUp(room, order, RunChoices.NONE, launcher).commandId();
        return new Posted(id, Posted.Status.ACCEPTED, null);
    }

    @Override
    public Optional<EndedRun> endedRun() {
        RunStatus status = runs.describe(room);
        if (status.isRunning()) {
            return Optional.empty();
        }
        try (LogSnapshot log = room.log().snapshot()) {
            return Optional.of(new EndedRun(
                    log.find(log.lastSeq()),
                    Answer.of(room.log().path(), log).openQuestions(),
                    describeFailure(status)));
        }
    }

    private String describeFailure(RunStatus status) {
        if (status.failure() != null) {
            return status.failure().strip();
        }
        if (status.state() != RunState.INTERRUPTED) {
            return "";
        }
        if (runs.takesFollowUps(room)) {
            return "The last follow-up was cut short.";
        }
        return "The run was cut short. " + RunService.howToResume(room);
    }

    /** Waits for a command that is being sent, so that quitting leaves no follow-up without its run. */
    @Override
    public synchronized void close() {
        source.close();
    }
}
