package dev.roomyx.run;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.debate.DebateRunner;
import dev.roomyx.debate.SharedBudget;
import dev.roomyx.debate.StopReason;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.query.ProgressFile;
import dev.roomyx.text.Timestamps;
import dev.roomyx.workspace.Room;
import dev.roomyx.writer.AttachedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/** A run that has its room in this process. */
public final class ActiveRun implements AutoCloseable {
    private final Room room;
    private final AttachedWriter writer;
    private final DebateRunner runner;
    private final ChildProcessLedger children;
    private final String startedAt;

    ActiveRun(Room room, AttachedWriter writer, DebateRunner runner, ChildProcessLedger children) {
        this.room = room;
        this.writer = writer;
        this.runner = runner;
        this.children = children;
        this.startedAt = Timestamps.now(room.workspace().clock());
    }

    /** Has the run keep to a budget that it shares with others, as well as to its own bounds. */
    public void keepTo(SharedBudget shared) {
        runner.keepTo(shared);
    }

    /** Holds the run as {@link DebateRunner#run} does, and then adds the room to the history. It also stops at {@link RunService#stop}. */
    public StopReason run(BooleanSupplier stopRequested) {
        Path log = room.log().path();
        Path stopFile = SidecarFile.STOP.of(log);
        try {
            return runner.run(() -> stopRequested.getAsBoolean() || Files.exists(stopFile));
        } finally {
            // A run that has taken the room since has files of its own there.
            if (!room.log().hasDispatcher()) {
                FileNames.delete(stopFile);
                new ProgressFile(log).delete();
            }
            room.workspace().registry().addToHistory(log, startedAt);
        }
    }

    /** Gives the room up, and ends any process that a seat has left. */
    @Override
    public void close() {
        writer.close();
        children.endOwn();
    }
}
