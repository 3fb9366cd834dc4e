package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TakenTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.answer.DraftTracker;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.log.Turn;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the next step of a {@link MergeFormat}. Each merge after the first begins a new round. */
final class MergePlanner {
    /** One run merges, and mends that text once. */
    private static final int MERGES_IN_A_RUN = 2;

    private static final String SCORE = RoundPhase.SCORE.word();
    private static final String VOTE = RoundPhase.VOTE.word();

    private final DebateState debate;
    private final Verdict verdict;
    private final DraftTracker drafts;
    private final List<String> seats;
    private final List<Candidate> live;
    private final long round;
    private final long maxRounds;
    private final boolean votes;

    MergePlanner(DebateState debate, long maxRounds, boolean votes) {
        this.debate = debate;
        this.verdict = debate.verdict();
        this.drafts = debate.answers().drafts();
        this.seats = debate.room().roster().ids();
        this.live = verdict.ranked().stream()
                .filter(candidate -> candidate.status().isLive())
                .toList();
        this.round = Math.max(1, debate.round());
        this.maxRounds = maxRounds;
        this.votes = votes;
    }

    NextStep next() {
        Candidate winner = verdict.winner();
        if (winner != null && winner.score() == null) {
            return new NextStep.Stop(StopReason.MET);
        }
        if (SeatAttendance.countPresent(debate) == 0) {
            return new NextStep.Stop(StopReason.NO_SEATS);
        }
        NextStep pitches = new RoundPlanner(debate, verdict).nextOf(List.of(RoundPhase.PITCH));
        boolean roundHasDrafts = round == 1
                || turnsIn(RoundPhase.PITCH.word())
                        .anyMatch(taken -> taken.turn().round() == round);
        if (pitches != null && roundHasDrafts && drafts.currentMerge() == null) {
            return pitches;
        }
        if (live.isEmpty()) {
            return round < maxRounds
                    ? DecisionFormat.firstPhaseOfNextRound(debate)
                    : new NextStep.Stop(StopReason.MAX_ROUNDS);
        }
        DraftTracker.Entry merge = drafts.currentMerge();
        Candidate finalist = drafts.finalist(verdict);
        if (merge == null || finalist == null) {
            return checkAndMerge();
        }
        return votes ? voteAndMend(merge, finalist) : new NextStep.Stop(StopReason.MERGED);
    }

    private NextStep checkAndMerge() {
        NextStep checks = checksDue();
        if (checks != null) {
            return checks;
        }
        return bestChecked().map(this::merge).orElse(new NextStep.Stop(StopReason.NO_SEATS));
    }

    /** Asks every seat to check every draft, its own included. A large room has a panel for each draft, as in a debate. */
    private @Nullable NextStep checksDue() {
        if (ScoringPanels.areUsedBy(seats.size())) {
            return new RoundPlanner(debate, verdict).nextOf(List.of(RoundPhase.SCORE));
        }
        List<TurnRequest> checks = requests(
                SCORE,
                seat -> live.stream()
                        .filter(candidate ->
                                !candidate.scores().containsKey(seat) && !hasMissedScore(seat, candidate.seq()))
                        .map(Candidate::seq)
                        .sorted()
                        .toList());
        return checks.isEmpty() ? null : new NextStep.Ask(checks, false);
    }

    /** Asks for the merge without the checks that are still due, for a run that cannot afford both. */
    NextStep mergeAtOnce() {
        return merge(bestChecked().orElse(live.get(0)));
    }

    private Optional<Candidate> bestChecked() {
        return live.stream()
                .filter(candidate -> candidate.score() != null)
                .max(Comparator.comparing((Candidate candidate) ->
                                drafts.draftsAgreeingWith(candidate.seq()).size() * 2 > seats.size())
                        .thenComparing(candidate -> requireNonNull(candidate.score())));
    }

    private NextStep voteAndMend(DraftTracker.Entry merge, Candidate finalist) {
        List<Long> pair = List.of(requireNonNull(merge.base()), merge.seq());
        List<TurnRequest> ballots =
                requests(VOTE, seat -> pair.stream().anyMatch(seq -> owesBallot(seat, seq, merge)) ? pair : List.of());
        if (!ballots.isEmpty()) {
            return new NextStep.Ask(ballots, false);
        }
        boolean hasFault = finalist.votes().containsValue(Vote.NO);
        return hasFault && mergesOfThisRun().count() < MERGES_IN_A_RUN ? merge(finalist) : end(StopReason.SCORED);
    }

    private boolean owesBallot(String seat, long candidate, DraftTracker.Entry merge) {
        return turnsOf(seat, VOTE)
                .filter(taken -> taken.seen() >= merge.seq())
                .allMatch(taken -> taken.turn().missed().contains(candidate) && !debate.isSinceLastStop(taken));
    }

    /** Asks for a merge, unless one has just failed, in which case the best candidate stands, or no round is left for it. */
    private NextStep merge(Candidate base) {
        if (mergesOfThisRun().anyMatch(TakenTurn::isAbsence)) {
            return end(StopReason.SCORED);
        }
        boolean roundHasItsMerge =
                turnsIn(Turn.MERGE_PHASE).anyMatch(taken -> taken.turn().round() == round && !taken.isAbsence());
        long mergeRound = roundHasItsMerge ? round + 1 : round;
        if (mergeRound > maxRounds) {
            return end(StopReason.MAX_ROUNDS);
        }
        return new NextStep.Ask(
                List.of(new TurnRequest(writerFor(base), mergeRound, Turn.MERGE_PHASE, List.of(base.seq()))), false);
    }

    /** The author of the best text is likely the ablest. A seat that has just failed, or that someone outside plays, comes last. */
    private String writerFor(Candidate base) {
        Comparator<String> fittestFirst = Comparator.comparing(
                        (String seat) -> latestTurnIs(seat, TakenTurn::isAbsence))
                .thenComparing(seat ->
                        latestTurnIs(seat, taken -> taken.turn().runtime().equals(SeatSettings.OUTSIDE)))
                .thenComparing(seat -> !seat.equals(base.from()));
        return Collections.min(seats, fittestFirst);
    }

    private boolean latestTurnIs(String seat, Predicate<TakenTurn> wanted) {
        List<TakenTurn> turns = debate.turnsOf(seat);
        return !turns.isEmpty() && wanted.test(turns.get(turns.size() - 1));
    }

    private NextStep end(StopReason otherwise) {
        if (verdict.winner() != null) {
            return new NextStep.Stop(StopReason.MET);
        }
        boolean lacksVoters = seats.stream()
                .anyMatch(seat -> latestTurnIs(seat, taken -> taken.isAbsence() && RoundPhase.VOTE.includes(taken)));
        return new NextStep.Stop(lacksVoters ? StopReason.NO_SEATS : otherwise);
    }

    /** The merges, and the attempts at one, since the last undecided stop and the owner's last ruling. */
    private Stream<TakenTurn> mergesOfThisRun() {
        return turnsIn(Turn.MERGE_PHASE)
                .filter(taken -> debate.isSinceLastStop(taken) && taken.seen() >= drafts.lastRuling());
    }

    private boolean hasMissedScore(String seat, long subject) {
        return turnsOf(seat, SCORE)
                .anyMatch(taken -> debate.isSinceLastStop(taken)
                        && taken.seen() >= debate.rulesChangedAt()
                        && taken.turn().missed().contains(subject));
    }

    private List<TurnRequest> requests(String phase, Function<String, List<Long>> subjectsOfSeat) {
        return seats.stream()
                .map(seat -> new TurnRequest(seat, round, phase, subjectsOfSeat.apply(seat)))
                .filter(request -> !request.subjects().isEmpty())
                .toList();
    }

    private Stream<TakenTurn> turnsIn(String phase) {
        return seats.stream().flatMap(seat -> turnsOf(seat, phase));
    }

    private Stream<TakenTurn> turnsOf(String seat, String phase) {
        return debate.turnsOf(seat).stream()
                .filter(taken -> taken.turn().phase().equals(phase));
    }
}
