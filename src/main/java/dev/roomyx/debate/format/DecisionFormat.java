package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateRunner;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The full debate. In each round the seats pitch, challenge, answer, score and vote, until a candidate is
 * agreed or no progress is made. {@code docs/debates.md} describes it for users.
 */
final class DecisionFormat implements DebateFormat {
    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        if (debate.hasOptions()) {
            return SingleRoundFormat.CHOOSE.next(debate, maxRounds);
        }
        Verdict verdict = debate.verdict();
        boolean settled = debate.round() == 0 || debate.stopReason() == StopReason.MET;
        if (settled && verdict.winner() != null) {
            return new NextStep.Stop(StopReason.MET);
        }
        long present = SeatAttendance.countPresent(debate);
        if (debate.round() > 0 && debate.round() <= maxRounds && present > 0) {
            // A round that has begun is finished even if a candidate is agreed already, since a better one may follow.
            NextStep due = new RoundPlanner(debate, verdict).nextOf(List.of(RoundPhase.values()));
            if (due != null) {
                return due;
            }
        }
        StopReason reason = debate.round() == 0 ? null : reasonToStop(debate, verdict, present, maxRounds);
        return reason != null ? new NextStep.Stop(reason) : firstPhaseOfNextRound(debate);
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        if (debate.hasOptions()) {
            return SingleRoundFormat.CHOOSE.outlook(debate, maxRounds);
        }
        if (!(next(debate, maxRounds) instanceof NextStep.Ask step)) {
            return TurnOutlook.NONE;
        }
        return new RoundOutlook(debate, List.of(RoundPhase.values()))
                .from(step, maxRounds - step.requests().get(0).round());
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        DecisionPrompts prompts = new DecisionPrompts(debate, log);
        return requests.stream().map(prompts::prepare).toList();
    }

    private static @Nullable StopReason reasonToStop(
            DebateState debate, Verdict verdict, long present, long maxRounds) {
        if (debate.round() <= maxRounds && RoundPlanner.hasUnscoredCandidate(verdict)) {
            return StopReason.NO_SEATS;
        }
        if (verdict.winner() != null) {
            return StopReason.MET;
        }
        if (present < DebateRunner.seatsNeeded(debate.room())) {
            return StopReason.NO_SEATS;
        }
        if (debate.round() >= maxRounds) {
            return StopReason.MAX_ROUNDS;
        }
        return isPlateau(debate, verdict) ? StopReason.PLATEAU : null;
    }

    static NextStep firstPhaseOfNextRound(DebateState debate) {
        List<TurnRequest> pitches = debate.room().roster().ids().stream()
                .map(seat -> new TurnRequest(seat, debate.round() + 1, RoundPhase.PITCH.word(), List.of()))
                .toList();
        return new NextStep.Ask(pitches, true);
    }

    private static boolean isPlateau(DebateState debate, Verdict verdict) {
        Verdict before = debate.verdictBeforeRound();
        return debate.round() > 1
                && !debate.wasSteeredInRound()
                && bestScore(verdict) <= bestScore(before)
                && votes(verdict).equals(votes(before));
    }

    private static double bestScore(Verdict verdict) {
        return verdict.candidates().stream()
                .filter(candidate -> candidate.status().isLive() && candidate.status() != Standing.UNSCORED)
                .mapToDouble(candidate -> requireNonNullElse(candidate.score(), -1.0))
                .max()
                .orElse(-1);
    }

    private static Map<Long, Map<String, Vote>> votes(Verdict verdict) {
        return verdict.candidates().stream()
                .filter(candidate -> !candidate.votes().isEmpty())
                .collect(Collectors.toMap(Candidate::seq, Candidate::votes));
    }
}
