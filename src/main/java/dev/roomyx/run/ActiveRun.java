package dev.roomyx.run;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.debate.AcceptingCommandHandler;
import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.DebateRunner;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatFactory;
import dev.roomyx.debate.SeatPool;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.outside.SeatMailbox;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.query.ProgressFile;
import dev.roomyx.workspace.Room;
import dev.roomyx.writer.AttachedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A debate that this process holds in a room. The commands and the host all run theirs through it. */
public final class ActiveRun implements AutoCloseable {
    /**
     * All that a debate needs besides its room, checked before anything is written.
     *
     * @param children where the seats' runtimes note the processes that they start
     * @param project the project that the run belongs to
     */
    public record Setup(
            DebateFormat format,
            SeatSettings settings,
            SeatFactory seats,
            RunLimits limits,
            ChildProcessLedger children,
            Path project) {}

    private final AttachedWriter writer;
    private final DebateRunner runner;
    private final ChildProcessLedger children;

    private ActiveRun(AttachedWriter writer, DebateRunner runner, ChildProcessLedger children) {
        this.writer = writer;
        this.runner = runner;
        this.children = children;
    }

    /**
     * Takes the room over: records the owner commands that are queued, ends the processes that a killed run has left, and
     * stores the seats for the next run. No seat is called yet.
     *
     * @throws RoomyxException if another dispatcher has the room, or a pitch shares its seq with an earlier message
     */
    public static ActiveRun open(Room room, Setup setup, DebateListener listener) {
        requireDistinctPitches(room.log());
        SeatPool seats = new SeatPool(setup.seats(), listener);
        AttachedWriter writer = room.attach(new AcceptingCommandHandler(room.log(), listener), seats::statuses);
        try {
            setup.children().endAll();
            SeatMailbox.clearAll(room.log().path());
            FileNames.delete(SidecarFile.STOP.of(room.log().path()));
            new RunSpecFile(room.log().path()).write(setup.settings(), setup.project());
            ProgressPublisher progress =
                    new ProgressPublisher(new ProgressFile(room.log().path()), listener);
            DebateRunner runner = new DebateRunner(writer, setup.format(), seats, setup.limits(), progress);
            return new ActiveRun(writer, runner, setup.children());
        } catch (RuntimeException e) {
            writer.close();
            throw e;
        }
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

    /** Asks the run that has this room, in whichever process, to stop as it does on Ctrl-C. It does not wait for that. */
    public static void requestStop(Room room) {
        AtomicFile.at(SidecarFile.STOP.of(room.log().path())).disposable().write("");
    }

    /** See {@link DebateRunner#run}. It also stops at {@link #requestStop}. */
    public StopReason run(BooleanSupplier stopRequested) {
        Path stopFile = SidecarFile.STOP.of(writer.log().path());
        try {
            return runner.run(() -> stopRequested.getAsBoolean() || Files.exists(stopFile));
        } finally {
            FileNames.delete(stopFile);
            new ProgressFile(writer.log().path()).delete();
        }
    }

    /** Gives the room up, and ends any process that a seat has left. */
    @Override
    public void close() {
        writer.close();
        children.endOwn();
    }
}
