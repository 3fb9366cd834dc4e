package dev.roomyx.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.AcceptingCommandHandler;
import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.DebateRunner;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatPool;
import dev.roomyx.debate.outside.SeatMailbox;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.query.ProgressFile;
import dev.roomyx.query.RunProgress;
import dev.roomyx.workspace.Room;
import dev.roomyx.writer.AttachedWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** A run whose settings are checked and whose agents are found. It has not taken its room yet. */
public final class PreparedRun {
    private final Room room;
    private final RunTask task;
    private final RunPlan plan;
    private final RunEstimate estimate;

    PreparedRun(Room room, RunTask task, RunPlan plan, RunEstimate estimate) {
        this.room = room;
        this.task = task;
        this.plan = plan;
        this.estimate = estimate;
    }

    public Room room() {
        return room;
    }

    public RunTask task() {
        return task;
    }

    /** Returns the room's bounds, with the project's defaults for those that it does not set. */
    public RunLimits limits() {
        return plan.limits();
    }

    /** Returns what the run is expected to use. */
    public RunEstimate estimate() {
        return estimate;
    }

    RunSpec spec() {
        return plan.spec();
    }

    /** Stores the spec, from which another process can take the run over. */
    public void storeSpec() {
        new RunSpecFile(room).write(plan.spec());
    }

    /**
     * Takes the room in this process: records the owner commands that are queued, ends the processes that a killed run has
     * left, and stores the spec. No seat is called yet.
     *
     * @throws RoomyxException if another dispatcher has the room, or a pitch shares its seq with an earlier message
     */
    public ActiveRun attach(DebateListener listener) {
        Path log = room.log().path();
        requireDistinctPitches(room.log());
        DebateFormat rules = withLookups(plan.rules(task, room.log()));
        SeatPool seats = new SeatPool(
                new AgentSeatFactory(rules, plan.spec().seats(), plan.agents(), log, plan.directory(), limits()),
                listener);
        AttachedWriter writer = room.attach(new AcceptingCommandHandler(room.log(), listener), seats::statuses);
        try {
            plan.children().endAll();
            SeatMailbox.clearAll(log);
            FileNames.delete(SidecarFile.STOP.of(log));
            storeSpec();
            ProgressFile progress = new ProgressFile(log);
            DebateRunner runner = new DebateRunner(
                    writer,
                    rules,
                    seats,
                    limits(),
                    plan.newEstimator(rules),
                    new ProgressPublisher(progress, estimate, listener));
            RunProgress leftBehind = progress.read();
            if (leftBehind != null) {
                runner.countCallsLostIn(leftBehind);
            }
            return new ActiveRun(room, writer, runner, plan.children());
        } catch (RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    private DebateFormat withLookups(DebateFormat rules) {
        if (!plan.allowsLookups()) {
            return rules;
        }
        Path root = requireNonNull(spec().project());
        String folder = requireNonNull(spec().lookupFolder());
        return spec().format().withLookups(rules, plan.git(), root, path -> !path.startsWith(folder));
    }

    /** No score could name such a pitch, so the run would call its seats and then fail. */
    private static void requireDistinctPitches(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            if (snapshot.isOrdered()) {
                return;
            }
            Set<Long> seqs = new HashSet<>();
            for (Message message : snapshot.after(0)) {
                if (!seqs.add(message.seq()) && message.is(Kind.PITCH)) {
                    throw new RoomyxException(
                            "The room cannot go on, because a pitch has the same seq, " + message.seq()
                                    + ", as an earlier message. `roomyx room check` says what to do. No seat was called.");
                }
            }
        }
    }
}
