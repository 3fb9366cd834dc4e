package dev.roomyx.debate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomState;
import dev.roomyx.platform.process.Sleeper;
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
    private final ProgressReporter progress;

    /**
     * Reads the log, and calls no seat yet.
     *
     * @param writer the hold on the log, which {@link #run} gives up when it ends
     * @param seats closed when {@link #run} ends
     */
    public DebateRunner(
            AttachedWriter writer, DebateFormat format, SeatPool seats, RunLimits limits, DebateListener listener) {
        this.writer = writer;
        this.format = format;
        this.limits = limits;
        this.listener = listener;
        this.seats = seats;
        this.budget = new RunBudget(limits);
        this.progress = new ProgressReporter(seats, listener);
        try (LogSnapshot log = writer.log().snapshot()) {
            this.tracker = new DebateTracker(writer.log().path(), log, format);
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
            StopReason reason = null;
            while (reason == null) {
                reason = takeStep(stopRequested);
            }
            return reason;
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
            NextStep step = format.next(debate, limits.rounds());
            if (step instanceof NextStep.Stop stop) {
                return tryToStop(stop.reason(), debate);
            }
            if (!(step instanceof NextStep.Ask ask)) {
                return awaitChange(debate, stopRequested);
            }
            StopReason limit = interruption(stopRequested);
            if (limit == null && budget.isSpent()) {
                limit = StopReason.BUDGET;
            }
            if (limit != null) {
                return tryToStop(requireNonNullElse(ask.settled(), limit), debate);
            }
            phase = new RunningPhase(seats, format.prepare(ask.requests(), debate, log), ask.sealed(), grace());
        }
        holdPhase(phase, stopRequested);
        return null;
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

    /** Appends the outcomes to the log in one write, and counts them against the budget. */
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
            budget.add(outcome);
            listener.turnRecorded(outcome);
        }
    }

    /** Returns {@code null} if an owner command has come in meanwhile, since it may have changed the verdict. */
    private @Nullable StopReason tryToStop(StopReason reason, DebateState debate) {
        boolean stopped = writer.closeIfStillAt(debate.lastSeq(), log -> {
            boolean recordedAlready = tracker.catchUp(log).stopReason() == reason;
            return recordedAlready ? List.of() : List.of(reason.toDraft());
        });
        return stopped ? reason : null;
    }
}
