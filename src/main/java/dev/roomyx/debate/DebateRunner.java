package dev.roomyx.debate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Marks;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.query.RunProgress;
import dev.roomyx.writer.AttachedWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a room's debate: asks the format for the next step, has the seats take their turns, and appends what they say. All
 * that must survive is in the log, so a run that is killed at any point continues from there. It needs no server.
 */
public final class DebateRunner {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final Duration LONGEST_GRACE = Duration.ofMillis(500);

    private final AttachedWriter writer;
    private final DebateFormat format;
    private final RunLimits limits;
    private final DebateListener listener;
    private final SeatPool seats;
    private final DebateTracker tracker;
    private final RunBudget budget;
    private final StepChooser steps;
    private final UnloggedTurns unlogged = new UnloggedTurns();
    private final ProgressReporter progress;

    /**
     * Reads the log, and calls no seat yet.
     *
     * @param writer the hold on the log, which {@link #run} gives up when it ends
     * @param seats closed when {@link #run} ends
     * @param estimator tells what the seats' calls will use, so that the run can keep to its limits
     */
    public DebateRunner(
            AttachedWriter writer,
            DebateFormat format,
            SeatPool seats,
            RunLimits limits,
            CallEstimator estimator,
            DebateListener listener) {
        this.writer = writer;
        this.format = format;
        this.limits = limits;
        this.listener = listener;
        this.seats = seats;
        this.budget = new RunBudget(limits, estimator);
        this.steps = new StepChooser(format, limits, budget, listener);
        this.progress = new ProgressReporter(seats, unlogged, listener);
        try (LogSnapshot log = writer.log().snapshot()) {
            this.tracker = new DebateTracker(writer.log().path(), log, format);
        }
    }

    /** Has this run keep to a budget that it shares with others, as well as to its own limits. */
    public void keepTo(SharedBudget shared) {
        budget.share(shared);
    }

    /** Has this run record that the calls of an earlier one are missing, if the progress that it left shows that it was killed in them. */
    public void countCallsLostIn(RunProgress last) {
        try (LogSnapshot log = writer.log().snapshot()) {
            unlogged.addLostIn(last, tracker.catchUp(log).answers().spending());
        }
    }

    /**
     * Runs until there is a reason to stop, and records that reason in the log. No turn is open on return.
     *
     * @param stopRequested is asked often; once it is true, the replies that are in are kept and the run stops
     * @throws RoomyxException if too few seats are set up rightly, or the log is replaced. No stop is recorded then.
     */
    public StopReason run(BooleanSupplier stopRequested) {
        try (writer;
                seats) {
            return takeSteps(stopRequested);
        }
    }

    private StopReason takeSteps(BooleanSupplier stopRequested) {
        try {
            StopReason reason = null;
            while (reason == null) {
                reason = takeStep(stopRequested);
            }
            return reason;
        } catch (RoomyxException failure) {
            recordUnusedTurnsAfter(failure);
            throw failure;
        }
    }

    /** A run that fails records no stop, so a note of its own lists what it has paid for in vain. */
    private void recordUnusedTurnsAfter(RoomyxException failure) {
        List<Turn> unused = unlogged.close();
        if (unused.stream().noneMatch(turn -> turn.tokens() > 0 || turn.costUsd() != null || turn.isIncomplete())) {
            return;
        }
        try {
            writer.append(log -> {
                tracker.catchUp(log);
                return List.of(Draft.of(Roster.DISPATCHER, "The run failed, and did not use the turns that were open.")
                        .kind(Kind.STATUS)
                        .marks(Marks.NONE.withUnusedTurns(unused)));
            });
            unused.forEach(listener::unusedTurnRecorded);
        } catch (RoomyxException logIsLost) {
            failure.addSuppressed(logIsLost);
        }
    }

    /** Holds one phase, waits a moment, or ends the run and returns why. */
    private @Nullable StopReason takeStep(BooleanSupplier stopRequested) {
        writer.handleQueuedCommands();
        RunningPhase phase;
        try (LogSnapshot log = writer.log().snapshot()) {
            DebateState debate = tracker.catchUp(log);
            budget.tick(debate.isPaused());
            seats.seatEveryone(debate, log);
            budget.follow(debate);
            NextStep step = format.next(debate, limits.rounds());
            if (step instanceof NextStep.Stop stop) {
                return tryToStop(steps.reasonToStop(stop.reason()), debate);
            }
            if (!(step instanceof NextStep.Ask ask)) {
                return awaitChange(debate, stopRequested);
            }
            StopReason limit = interruption(stopRequested);
            StepChooser.Step chosen = limit == null ? steps.choose(ask, debate, log) : null;
            if (chosen == null) {
                return tryToStop(
                        requireNonNullElse(ask.settled(), requireNonNullElse(limit, StopReason.BUDGET)), debate);
            }
            if (!budget.allowsStep(chosen.turns().size())) {
                return tryToStop(StopReason.OWNER, debate);
            }
            phase = start(chosen);
        }
        holdPhase(phase, stopRequested);
        return null;
    }

    private RunningPhase start(StepChooser.Step step) {
        return new RunningPhase(seats, step.turns(), step.sealed(), grace(), (turn, seat) -> {
            CallMeter meter = new CallMeter(budget, turn, seat, step.allowsLookups());
            budget.hold(turn);
            unlogged.add(meter);
            return meter;
        });
    }

    private @Nullable StopReason awaitChange(DebateState debate, BooleanSupplier stopRequested) {
        long lastSeq = debate.lastSeq();
        while (lookAround(null).lastSeq() == lastSeq) {
            if (stopRequested.getAsBoolean()) {
                return tryToStop(StopReason.OWNER, debate);
            }
            Sleeper.millis(POLL_INTERVAL.toMillis());
        }
        return null;
    }

    private Duration grace() {
        Duration tenth = limits.turnTimeout().dividedBy(10);
        return tenth.compareTo(LONGEST_GRACE) < 0 ? tenth : LONGEST_GRACE;
    }

    private @Nullable StopReason interruption(BooleanSupplier stopRequested) {
        if (stopRequested.getAsBoolean()) {
            return StopReason.OWNER;
        }
        return budget.isOutOfTime() ? StopReason.BUDGET : null;
    }

    private void holdPhase(RunningPhase phase, BooleanSupplier stopRequested) {
        while (!phase.isOver()) {
            DebateState debate = lookAround(phase);
            if (interruption(stopRequested) != null) {
                record(phase.takeReplies());
                return;
            }
            if (debate.answers().acceptedAt() > phase.seen()) {
                record(phase.takeReplies());
                seats.abandonOpenTurns();
                return;
            }
            phase.awaitProgress(POLL_INTERVAL);
            if (hasTooFewWorkingSeats(debate.room())) {
                // The other seats are often about to fail in the same way, and then their calls are known to have cost
                // nothing.
                phase.awaitEnd(grace());
                record(phase.takeReplies());
                throw setupError(debate.room());
            }
            record(interruption(stopRequested) == null ? phase.takeReady() : phase.takeReplies());
        }
    }

    /** Reads what is new in the log, which also notices a replaced log at once, and then counts the time and reports. */
    private DebateState lookAround(@Nullable RunningPhase phase) {
        try (LogSnapshot log = writer.log().snapshot()) {
            DebateState debate = tracker.catchUp(log);
            budget.tick(debate.isPaused());
            progress.report(debate, log, phase);
            return debate;
        }
    }

    private boolean hasTooFewWorkingSeats(RoomState room) {
        long broken =
                seats.setupFailures().values().stream().mapToLong(List::size).sum();
        return broken > 0 && room.roster().size() - broken < seatsNeeded(room);
    }

    /** How many seats a decision takes: the quorum, and at least two, since nobody scores their own pitch. */
    public static long seatsNeeded(RoomState room) {
        return Math.max(2, room.quorum());
    }

    private RoomyxException setupError(RoomState room) {
        StringBuilder message = new StringBuilder("The run cannot go on, because it needs " + seatsNeeded(room)
                + " of its " + room.roster().size() + " seats.");
        seats.setupFailures()
                .forEach((reason, ids) -> message.append("\n")
                        .append(String.join(", ", ids))
                        .append(": ")
                        .append(reason));
        return new RoomyxException(message.toString());
    }

    /** Appends the outcomes to the log in one write. */
    private void record(List<TurnOutcome> outcomes) {
        if (outcomes.isEmpty()) {
            return;
        }
        writer.append(log -> {
            RoomState room = tracker.catchUp(log).room();
            return outcomes.stream()
                    .flatMap(outcome -> outcome.toDrafts(room).stream())
                    .toList();
        });
        for (TurnOutcome outcome : outcomes) {
            unlogged.remove(outcome);
            listener.turnRecorded(outcome);
        }
    }

    /** Returns {@code null} if an owner command has come in meanwhile, since it may have changed the verdict. */
    private @Nullable StopReason tryToStop(StopReason reason, DebateState debate) {
        List<Turn> unused = unlogged.close();
        boolean stopped = writer.closeIfStillAt(debate.lastSeq(), log -> {
            boolean recordedAlready = tracker.catchUp(log).stopReason() == reason && unused.isEmpty();
            return recordedAlready ? List.of() : List.of(reason.toDraft(unused));
        });
        if (!stopped) {
            return null;
        }
        unused.forEach(listener::unusedTurnRecorded);
        return reason;
    }
}
