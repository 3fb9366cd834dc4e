package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.verdict.Verdict;
import java.util.List;

/** A format in which nothing is revised, so that one round of some phases settles it. */
record SingleRoundFormat(List<RoundPhase> phases) implements DebateFormat {
    /** The seats argue over the owner's options, score them and vote. */
    static final SingleRoundFormat CHOOSE =
            new SingleRoundFormat(List.of(RoundPhase.CHALLENGE, RoundPhase.ANSWER, RoundPhase.SCORE, RoundPhase.VOTE));

    /** The seats only score the owner's options. */
    static final SingleRoundFormat QUICK = new SingleRoundFormat(List.of(RoundPhase.SCORE));

    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        Verdict verdict = debate.verdict();
        long present = SeatAttendance.countPresent(debate);
        NextStep due = present > 0 ? new RoundPlanner(debate, verdict).nextOf(phases) : null;
        if (due != null) {
            return due;
        }
        if (present == 0 || RoundPlanner.hasUnscoredCandidate(verdict)) {
            return new NextStep.Stop(StopReason.NO_SEATS);
        }
        return new NextStep.Stop(verdict.winner() != null ? StopReason.MET : StopReason.SCORED);
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        return next(debate, maxRounds) instanceof NextStep.Ask step
                ? new RoundOutlook(debate, phases).from(step, 0)
                : TurnOutlook.NONE;
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        return requests.stream().map(new DecisionPrompts(debate, log)::prepare).toList();
    }
}
