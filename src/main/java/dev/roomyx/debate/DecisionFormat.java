package dev.roomyx.debate;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.DebateState.Taken;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses a run's next move: a pure function of the log and the bound on rounds. It knows nothing of agents. */
final class DecisionFormat {
    private final DebateState debate;
    private final Verdict verdict;
    private final List<String> seats;

    private DecisionFormat(DebateState debate) {
        this.debate = debate;
        this.verdict = debate.verdict();
        this.seats = debate.state().roster().ids();
    }

    static NextStep next(DebateState debate, long maxRounds) {
        return new DecisionFormat(debate).next(maxRounds);
    }

    private NextStep next(long maxRounds) {
        if (verdict.winner() != null) {
            return new NextStep.Stop(StopReason.MET);
        }
        long present = seats.stream().filter(seat -> !debate.isAbsent(seat)).count();
        for (Phase phase : Phase.values()) {
            List<TurnRequest> due = seats.stream()
                    .filter(seat -> isDue(seat, phase))
                    .map(seat -> new TurnRequest(seat, debate.round(), phase, subjects(seat, phase)))
                    .filter(turn -> phase == Phase.PITCH || !turn.subjects().isEmpty())
                    .toList();
            if (!due.isEmpty() && present > 0 && debate.round() <= maxRounds) {
                return new NextStep.Ask(due);
            }
        }
        if (present < debate.state().quorum()) {
            return new NextStep.Stop(StopReason.NO_SEATS);
        }
        if (debate.round() >= maxRounds) {
            return new NextStep.Stop(StopReason.MAX_ROUNDS);
        }
        return isPlateau()
                ? new NextStep.Stop(StopReason.PLATEAU)
                : new NextStep.Ask(seats.stream()
                        .map(seat -> new TurnRequest(seat, debate.round() + 1, Phase.PITCH, List.of()))
                        .toList());
    }

    /** The talking phases never reopen. Scoring and voting do, for a seat whose turn an owner command has voided. */
    private boolean isDue(String seat, Phase phase) {
        Stream<Taken> own = debate.taken().stream().filter(turn -> turn.seat().equals(seat) && turn.phase() == phase);
        return switch (phase) {
            case PITCH, CHALLENGE, ANSWER ->
                own.findAny().isEmpty()
                        && debate.taken().stream()
                                .noneMatch(turn -> turn.phase().compareTo(phase) > 0);
            case SCORE -> own.noneMatch(turn -> turn.seen() >= debate.rulesChangedAt());
            case VOTE -> own.noneMatch(turn -> turn.seen() >= debate.rulesChangedAt() && !hasPassedSince(turn));
        };
    }

    /** Whether a late score, such as a newcomer's, may have passed a candidate that this seat has not voted on. */
    private boolean hasPassedSince(Taken vote) {
        return debate.taken().stream().anyMatch(turn -> turn.phase() == Phase.SCORE && turn.seq() > vote.seq())
                && !candidates(candidate -> candidate.status() == Standing.PASSED
                                && candidate.waitingFor().contains(vote.seat()))
                        .isEmpty();
    }

    private List<Long> subjects(String seat, Phase phase) {
        return switch (phase) {
            case PITCH -> List.of();
            case CHALLENGE, SCORE ->
                candidates(candidate ->
                        candidate.status().isLive() && !candidate.from().equals(seat));
            case VOTE -> candidates(candidate -> candidate.status() == Standing.PASSED);
            case ANSWER -> {
                List<Long> own = candidates(candidate ->
                        candidate.status().isLive() && candidate.from().equals(seat));
                yield debate.inquiries().entrySet().stream()
                        .filter(entry -> !entry.getValue().answered()
                                && own.contains(entry.getValue().pitch()))
                        .map(Map.Entry::getKey)
                        .toList();
            }
        };
    }

    private List<Long> candidates(Predicate<Candidate> wanted) {
        return verdict.candidates().stream().filter(wanted).map(Candidate::seq).toList();
    }

    private boolean isPlateau() {
        Verdict before = debate.verdictBeforeRound();
        return debate.round() > 1
                && !debate.wasSteeredInRound()
                && bestScore(verdict) <= bestScore(before)
                && votes(verdict).equals(votes(before));
    }

    private static double bestScore(Verdict verdict) {
        return verdict.candidates().stream()
                .filter(candidate -> candidate.status().isLive() && candidate.status() != Standing.UNSCORED)
                .mapToDouble(candidate -> requireNonNull(candidate.score()))
                .max()
                .orElse(-1);
    }

    private static Map<Long, Map<String, Vote>> votes(Verdict verdict) {
        return verdict.candidates().stream()
                .filter(candidate -> !candidate.votes().isEmpty())
                .collect(Collectors.toMap(Candidate::seq, Candidate::votes));
    }
}
