package dev.roomyx.debate;

import dev.roomyx.log.LogSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how a run takes its next step: as the format asks, in a cheaper way that still leads to a result, or not at all. */
final class StepChooser {
    /** A step that the bounds have room for, with its prompts. */
    record Step(List<PreparedTurn> turns, boolean sealed, boolean allowsLookups) {}

    private final DebateFormat format;
    private final RunLimits limits;
    private final RunBudget budget;
    private final DebateListener listener;
    private boolean isFirstStep = true;
    private boolean hasLeftOutTurns;

    StepChooser(DebateFormat format, RunLimits limits, RunBudget budget, DebateListener listener) {
        this.format = format;
        this.limits = limits;
        this.budget = budget;
        this.listener = listener;
    }

    /** Returns the step to take for what the format asks, or {@code null} if every way to take it is expected to pass a bound. */
    @Nullable
    Step choose(NextStep.Ask asked, DebateState debate, LogSnapshot log) {
        if (!budget.boundsSpending()) {
            return new Step(format.prepare(asked.requests(), debate, log), asked.sealed(), true);
        }
        budget.requireCountableCost();
        TurnOutlook outlook = format.outlook(debate, limits.rounds());
        ExpectedUsage needed = ExpectedUsage.NONE;
        for (TurnOutlook.Way way : waysOf(outlook)) {
            List<PreparedTurn> turns = format.prepare(way.step().requests(), debate, log);
            needed = budget.expect(turns, 1, way.reserve());
            if (budget.hasRoomFor(needed)) {
                boolean probes = isFirstStep && turns.size() > 1 && budget.isRisky(turns, way.reserve());
                if (probes) {
                    listener.keepingToBound(
                            "The bound could be tight, so the seats wait until a first reply shows what a call takes.");
                }
                isFirstStep = false;
                budget.beginStep(way.reserve(), probes);
                boolean allowsLookups = outlook.lookupRounds() == 0
                        || budget.hasRoomFor(budget.expect(turns, 1 + outlook.lookupRounds(), way.reserve()));
                announce(asked, way.step(), allowsLookups);
                return new Step(turns, way.step().sealed(), allowsLookups);
            }
        }
        listener.keepingToBound("There is no room for the "
                + asked.requests().get(0).phase() + " phase. To go on takes " + needed.describe() + ".");
        return null;
    }

    /** The run was started on an estimate of its first step. If the real prompts are a little longer, the reserve gives way. */
    private List<TurnOutlook.Way> waysOf(TurnOutlook outlook) {
        List<TurnOutlook.Way> ways = new ArrayList<>(outlook.ways());
        if (isFirstStep) {
            TurnOutlook.Way cheapest = ways.get(ways.size() - 1);
            ways.add(new TurnOutlook.Way(cheapest.step(), cheapest.turns(), List.of()));
        }
        return ways;
    }

    private void announce(NextStep.Ask asked, NextStep.Ask chosen, boolean allowsLookups) {
        if (!chosen.requests().equals(asked.requests())) {
            hasLeftOutTurns = true;
            listener.keepingToBound("There is no room for the whole "
                    + asked.requests().get(0).phase() + " phase, so turns are left out.");
        }
        if (!allowsLookups) {
            listener.keepingToBound("There is no room for look-ups, so the seats answer without them.");
        }
    }

    /** Returns why a run ends whose format gives this reason. It is the bound if that has kept seats from work on which the reason rests. */
    StopReason reasonToStop(StopReason ofFormat) {
        boolean restsOnAllTurns = switch (ofFormat) {
            case NO_SEATS, INCOMPLETE, MERGED, SCORED, PLATEAU -> true;
            case MET, MAX_ROUNDS, BUDGET, OWNER, ACCEPTED, ANSWERED, REVIEWED -> false;
        };
        return restsOnAllTurns && (hasLeftOutTurns || budget.hasRefusedACall()) ? StopReason.BUDGET : ofFormat;
    }
}
