package dev.roomyx.debate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.roomyx.agent.Usage;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run has used of its tokens, money and time, and whether it can afford more. The runner's thread asks it about steps and
 * time, and the seats' threads tell it of their calls through a {@link CallMeter}.
 */
final class RunBudget {
    /** A call that has ended. It is weighed when it is needed, since an estimate gets better as the run goes on. */
    private record EndedCall(String seat, long turnBytes, Usage usage, boolean isAnswered) {}

    private final RunLimits limits;
    private final CallEstimator estimator;
    private final List<EndedCall> ended = new ArrayList<>();
    /** The size of each call that is under way, or is about to be. */
    private final IdentityHashMap<PreparedTurn, Long> openCalls = new IdentityHashMap<>();

    private List<ExpectedTurn> reserve = List.of();
    private @Nullable SharedBudget shared;
    private boolean isProbing;
    private boolean hasRefusedACall;
    private long activeNanos;
    private long countedUpTo = System.nanoTime();
    private boolean paused;

    RunBudget(RunLimits limits, CallEstimator estimator) {
        this.estimator = estimator;
        this.limits = limits;
    }

    /** Has the run keep to a shared budget as well as to its own limits. */
    synchronized void share(SharedBudget budget) {
        shared = budget;
    }

    /** Returns whether the shared budget, if there is one, lets a step with so many turns begin. */
    synchronized boolean allowsStep(int turns) {
        return shared == null || shared.allowsStep(turns);
    }

    /** Returns whether anything bounds the tokens or the cost. */
    synchronized boolean boundsSpending() {
        return limits.boundsSpending() || shared != null;
    }

    /** Counts the time since the last call, unless the run was paused then. */
    void tick(boolean isPaused) {
        long now = System.nanoTime();
        if (!paused) {
            activeNanos += now - countedUpTo;
        }
        countedUpTo = now;
        paused = isPaused;
    }

    boolean isOutOfTime() {
        return activeNanos >= limits.time().toNanos();
    }

    /** Takes in the room's goal and seats as they are now. */
    synchronized void follow(DebateState debate) {
        estimator.follow(debate);
    }

    /** Returns what so many calls in each of these turns are expected to use, with the later turns that are kept in reserve. */
    synchronized ExpectedUsage expect(List<PreparedTurn> turns, int callsEach, List<ExpectedTurn> later) {
        ExpectedUsage step = turns.stream()
                .map(turn -> estimator.expect(turn.request().seat(), sizeOf(turn)))
                .reduce(ExpectedUsage.NONE, ExpectedUsage::plus);
        return step.times(callsEach).plus(estimator.expect(later));
    }

    /** Returns whether these turns could leave no room for the later ones, if their agents prove dearer than expected. */
    synchronized boolean isRisky(List<PreparedTurn> turns, List<ExpectedTurn> later) {
        ExpectedUsage worst = turns.stream()
                .map(turn -> estimator.expectAtWorst(turn.request().seat(), sizeOf(turn)))
                .reduce(estimator.expect(later), ExpectedUsage::plus);
        return !hasRoomFor(worst);
    }

    /**
     * Begins a step.
     *
     * @param later the turns for which room is kept, which no further call within a turn may take
     * @param probes whether a turn waits for the first reply of an agent, and is only taken if there is then room for it
     */
    synchronized void beginStep(List<ExpectedTurn> later, boolean probes) {
        reserve = later;
        isProbing = probes;
    }

    /** Holds room for a turn's first call, so that no other turn takes it before that begins. */
    synchronized void hold(PreparedTurn turn) {
        if (!isProbing) {
            openCalls.put(turn, sizeOf(turn));
        }
    }

    /** Returns whether a turn may make its first call. In a step that probes, it blocks while another call measures an agent. */
    synchronized boolean admit(PreparedTurn turn) {
        while (isProbing && !openCalls.containsKey(turn) && isMeasuring()) {
            try {
                wait();
            } catch (InterruptedException e) {
                throw Sleeper.interrupted(e);
            }
        }
        if (isProbing && !ended.isEmpty() && !hasRoomFor(leastNeededBy(turn))) {
            hasRefusedACall = true;
            return false;
        }
        openCalls.put(turn, sizeOf(turn));
        return true;
    }

    private boolean isMeasuring() {
        return openCalls.keySet().stream()
                .anyMatch(open -> !estimator.isMeasured(open.request().seat()));
    }

    /** Returns what a turn needs with the reserve, less the one turn that a reserve can spare. */
    private ExpectedUsage leastNeededBy(PreparedTurn turn) {
        ExpectedUsage own = estimator.expect(turn.request().seat(), sizeOf(turn));
        if (own.hasUnknownCost()) {
            // An agent that has told no cost yet is taken to be as dear as the dearest that has.

            own = ended.stream()
                    .map(this::chargeOf)
                    .max(Comparator.comparingDouble(ExpectedUsage::knownCostUsd))
                    .orElse(own);
        }
        return own.plus(estimator.expect(reserve.stream().skip(1).toList()));
    }

    /** Begins a call, and returns whether it may be made. */
    synchronized boolean begin(PreparedTurn turn, long turnBytes, boolean isFirst) {
        if (!isFirst
                && !hasRoomFor(
                        estimator.expect(turn.request().seat(), turnBytes).plus(estimator.expect(reserve)))) {
            hasRefusedACall = true;
            return false;
        }
        openCalls.put(turn, turnBytes);
        return true;
    }

    /** Returns whether there is room if the repeated call fills its cap, and the other calls under way do the same. */
    synchronized boolean allowsRaise(PreparedTurn turn, Usage used, int cap) {
        ExpectedUsage spent = estimator.charge(turn.request().seat(), openCalls.getOrDefault(turn, 0L), used);
        double growth = 1 + (double) cap / Math.max(used.output(), cap / 4);
        boolean isAllowed = hasRoomFor(spent.times(growth * openCalls.size()));
        hasRefusedACall |= !isAllowed;
        return isAllowed;
    }

    synchronized void end(PreparedTurn turn, Usage usage, boolean isAnswered) {
        EndedCall call =
                new EndedCall(turn.request().seat(), requireNonNull(openCalls.remove(turn)), usage, isAnswered);
        ended.add(call);
        if (isAnswered && !usage.isIncomplete()) {
            estimator.learn(call.seat(), call.turnBytes(), usage);
        }
        notifyAll();
    }

    /** Gives up the room that was held for a turn which makes no further call. */
    synchronized void release(PreparedTurn turn) {
        openCalls.remove(turn);
        notifyAll();
    }

    /** Returns whether a turn has had to do without its call, a retry, a correction or a look-up. */
    synchronized boolean hasRefusedACall() {
        return hasRefusedACall;
    }

    /**
     * Checks that a bound on the cost can be kept, as far as the replies have shown.
     *
     * @throws RoomyxException if a seat has answered and never told a cost. A run with a bound on tokens goes on, as long as
     *     another seat's cost counts.
     */
    synchronized void requireCountableCost() {
        if (!limits.boundsCost()) {
            return;
        }
        Map<String, List<EndedCall>> answersBySeat = ended.stream()
                .filter(call -> call.isAnswered() && !estimator.isNeverPriced(call.seat()))
                .collect(groupingBy(EndedCall::seat));
        List<String> uncounted = answersBySeat.entrySet().stream()
                .filter(seat -> seat.getValue().stream().allMatch(this::hidesItsCost))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        boolean countsAnyCost = answersBySeat.values().stream()
                .flatMap(List::stream)
                .anyMatch(call -> !hidesItsCost(call) && chargeOf(call).knownCostUsd() > 0);
        if (uncounted.isEmpty() || (limits.boundsTokens() && countsAnyCost)) {
            return;
        }
        throw new RoomyxException(
                "--max-cost cannot be kept, because the cost of " + SafeText.abridge(uncounted)
                        + " is unknown. The run has stopped, and can be continued. Give each agent a \"price\" in its config, or use --max-tokens.");
    }

    /** A price is of no use without tokens, since a model's thinking cannot be guessed. */
    private boolean hidesItsCost(EndedCall call) {
        ExpectedUsage charge = chargeOf(call);
        boolean isGuessed = call.usage().total() == 0 && call.usage().costUsd() == null && charge.knownCostUsd() > 0;
        return charge.hasUnknownCost() || isGuessed;
    }

    /** Returns whether the bounds have room for so much, beside what is used or under way. A shared budget then keeps that room. */
    synchronized boolean hasRoomFor(ExpectedUsage more) {
        if (!boundsSpending()) {
            return true;
        }
        ExpectedUsage total = used().plus(more);
        return total.fitsIn(limits) && (shared == null || shared.tryClaim(total));
    }

    /** Returns what the calls that have ended have used, and what those under way are expected to. */
    private ExpectedUsage used() {
        Stream<ExpectedUsage> open = openCalls.entrySet().stream()
                .map(call -> estimator.expect(call.getKey().request().seat(), call.getValue()));
        return Stream.concat(ended.stream().map(this::chargeOf), open).reduce(ExpectedUsage.NONE, ExpectedUsage::plus);
    }

    private ExpectedUsage chargeOf(EndedCall call) {
        return estimator.charge(call.seat(), call.turnBytes(), call.usage());
    }

    private static long sizeOf(PreparedTurn turn) {
        return Utf8.length(turn.prompt().render(Integer.MAX_VALUE));
    }
}
