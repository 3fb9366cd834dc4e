package dev.roomyx.debate;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.Children;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.room.Attachment;
import dev.roomyx.room.RoomServer;
import dev.roomyx.storage.Daemons;
import dev.roomyx.storage.Pause;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a room's debate: asks the {@link DecisionFormat} for the next move, has the seats make it, and appends what they say. All
 * that must survive is in the log, so a run that is killed at any point continues from there.
 */
public final class DebateRunner {
    private static final long POLL_MILLIS = 50;

    /** A move, and the end of the log that it was chosen for. */
    private record Plan(
            NextStep move, long lastSeq, @Nullable StopReason recorded) {}

    private final SeatPlan cast;
    private final RunLimits limits;
    private final Children children;
    private final Consumer<String> progress;
    private final MeterRegistry meters;
    private final DebateTracker transcript;
    private final Map<String, AgentSeat> seats = Collections.synchronizedMap(new LinkedHashMap<>());
    private final ExecutorService turns = Executors.newCachedThreadPool(Daemons.named("seat"));
    private final Attachment room;
    private final long start = System.nanoTime();
    private long tokens;

    /**
     * Takes the room over, and records the owner commands that were queued. It is refused if another dispatcher has it.
     *
     * @param progress gets a line for each turn and each owner command, from any thread
     */
    public DebateRunner(
            RoomServer server, SeatPlan cast, RunLimits limits, Children children, Consumer<String> progress) {
        this.cast = cast;
        this.limits = limits;
        this.children = children;
        this.progress = progress;
        this.meters = server.meters();
        this.transcript = new DebateTracker(server.log());
        this.room = server.attach(new AcceptingCommandHandler(
                server.log(),
                () -> List.copyOf(seats.values()).stream()
                        .map(AgentSeat::status)
                        .toList(),
                progress));
    }

    /** Runs until there is a reason to stop, which {@code stopRequested} can give too. No process is left on return. */
    public StopReason run(BooleanSupplier stopRequested) {
        try {
            children.endAll();
            while (true) {
                room.drain();
                Plan plan = transcript.read((debate, log) -> {
                    seatEveryone(debate, log);
                    return new Plan(DecisionFormat.next(debate, limits.rounds()), debate.lastSeq(), debate.stopped());
                });
                StopReason reason = plan.move() instanceof NextStep.Stop stop
                        ? stop.reason()
                        : tokens >= limits.tokens() ? StopReason.BUDGET : interruption(stopRequested);
                if (reason == null) {
                    holdPhase(((NextStep.Ask) plan.move()).assignments(), stopRequested);
                } else if (finish(reason, plan)) {
                    return reason;
                }
            }
        } finally {
            dismissSeats();
            room.close();
        }
    }

    private @Nullable StopReason interruption(BooleanSupplier stopRequested) {
        if (stopRequested.getAsBoolean()) {
            return StopReason.OWNER;
        }
        return System.nanoTime() - start >= limits.time().toNanos() ? StopReason.BUDGET : null;
    }

    private void seatEveryone(DebateState debate, LogSnapshot log) {
        Roster roster = debate.state().roster();
        for (Person person : roster.people()) {
            seats.computeIfAbsent(person.id(), id -> {
                Long added = debate.introductionOf(id);
                Message introduction = added == null ? null : log.find(added);
                return new AgentSeat(
                        id,
                        cast.runtimeOf(id, roster),
                        cast.briefing(person, introduction == null ? null : introduction.body()),
                        transcript,
                        limits);
            });
        }
    }

    /** Appends each turn as it ends; pitches only when all are in. An interruption abandons the turns that are open. */
    private void holdPhase(List<TurnRequest> assignments, BooleanSupplier stopRequested) {
        CompletionService<TurnOutcome> finished = new ExecutorCompletionService<>(turns);
        List<Future<TurnOutcome>> open = assignments.stream()
                .map(turn -> finished.submit(
                        () -> requireNonNull(seats.get(turn.seat())).take(turn)))
                .toList();
        boolean sealed = assignments.get(0).phase() == Phase.PITCH;
        for (int left = open.size(); left > 0; ) {
            List<TurnOutcome> ready = awaitSome(finished);
            if (interruption(stopRequested) != null) {
                open.forEach(turn -> turn.cancel(true));
                return;
            }
            left -= ready.size();
            append(sealed ? List.of() : ready);
        }
        append(sealed ? open.stream().map(DebateRunner::outcome).toList() : List.of());
    }

    /** All the turns that have ended, so that they share one write to the disk; none if none ends soon. */
    private static List<TurnOutcome> awaitSome(CompletionService<TurnOutcome> finished) {
        try {
            return Stream.iterate(
                            finished.poll(POLL_MILLIS, TimeUnit.MILLISECONDS),
                            Objects::nonNull,
                            previous -> finished.poll())
                    .map(DebateRunner::outcome)
                    .toList();
        } catch (InterruptedException e) {
            throw Pause.interrupted(e);
        }
    }

    private static TurnOutcome outcome(Future<TurnOutcome> finished) {
        try {
            return finished.get();
        } catch (InterruptedException e) {
            throw Pause.interrupted(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    private void append(List<TurnOutcome> outcomes) {
        if (outcomes.isEmpty()) {
            return;
        }
        RoomState state = room.log().state();
        room.append(outcomes.stream()
                .flatMap(outcome -> outcome.drafts(state).stream())
                .toList());
        for (TurnOutcome outcome : outcomes) {
            String runtime = outcome.runtime().name();
            tokens += outcome.usage().total();
            meters.timer("roomyx.turns", "runtime", runtime, "outcome", outcome.word())
                    .record(outcome.time());
            meters.counter("roomyx.tokens", "runtime", runtime, "direction", "input")
                    .increment((double) outcome.usage().input());
            meters.counter("roomyx.tokens", "runtime", runtime, "direction", "output")
                    .increment((double) outcome.usage().output());
            progress.accept(outcome.summary());
        }
    }

    /** Returns false if an owner command has come in since the plan was made, and may have changed the verdict. */
    private boolean finish(StopReason reason, Plan plan) {
        return room.closeIfStillAt(plan.lastSeq(), plan.recorded() == reason ? List.of() : List.of(reason.toDraft()));
    }

    private void dismissSeats() {
        turns.shutdownNow();
        try {
            turns.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List.copyOf(seats.values()).parallelStream().forEach(AgentSeat::close);
        children.forget();
    }
}
