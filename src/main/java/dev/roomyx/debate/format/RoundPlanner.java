package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.TakenTurn;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which turns of the current round are still due. Nobody is asked about what has not changed since they judged it. */
final class RoundPlanner {
    /** How many passed candidates are put to the vote together, best first. */
    private static final int CANDIDATES_PER_VOTE = 5;

    private static final int DEFENDERS_ASKED = 2;

    private final DebateState debate;
    private final Verdict verdict;
    private final List<String> seats;
    private final List<Candidate> live;
    private final ScoringPanels panels;
    private final OptionAdvocates advocates;
    private final long round;

    RoundPlanner(DebateState debate, Verdict verdict) {
        this.debate = debate;
        this.verdict = verdict;
        this.seats = debate.room().roster().ids();
        this.live = verdict.candidates().stream()
                .filter(candidate -> candidate.status().isLive())
                .toList();
        this.panels = new ScoringPanels(debate.room().roster(), verdict);
        this.advocates = new OptionAdvocates(debate.room().roster(), verdict);
        this.round = Math.max(1, debate.round());
    }

    static boolean hasUnscoredCandidate(Verdict verdict) {
        return verdict.candidates().stream().anyMatch(candidate -> candidate.status() == Standing.UNSCORED);
    }

    /** The first of these phases in which a turn is due, or {@code null} if the round is over. */
    NextStep.@Nullable Ask nextOf(List<RoundPhase> phases) {
        for (RoundPhase phase : phases) {
            List<TurnRequest> due = turnsDueIn(phase);
            if (!due.isEmpty()) {
                return new NextStep.Ask(due, phase == RoundPhase.PITCH);
            }
        }
        return null;
    }

    /** The turns that are due, in roster order. It assumes that none is due in an earlier phase. */
    private List<TurnRequest> turnsDueIn(RoundPhase phase) {
        return switch (phase) {
            case PITCH -> pitches();
            case CHALLENGE -> requests(RoundPhase.CHALLENGE, this::candidatesToExamine);
            case ANSWER -> requests(RoundPhase.ANSWER, this::inquiriesToAnswer);
            case SCORE -> scores();
            case VOTE -> votes();
        };
    }

    private List<TurnRequest> requests(RoundPhase phase, Function<String, List<Long>> subjectsOfSeat) {
        return seats.stream()
                .map(seat -> new TurnRequest(seat, round, phase.word(), subjectsOfSeat.apply(seat)))
                .filter(request -> !request.subjects().isEmpty())
                .toList();
    }

    private List<TurnRequest> pitches() {
        if (debate.hasOptions() || hasRoundMovedPast(RoundPhase.PITCH)) {
            return List.of();
        }
        return seats.stream()
                .filter(seat -> !hasHadTurn(seat, RoundPhase.PITCH))
                .map(seat -> new TurnRequest(seat, round, RoundPhase.PITCH.word(), List.of()))
                .toList();
    }

    private List<Long> candidatesToExamine(String seat) {
        if (hasHadTurn(seat, RoundPhase.CHALLENGE) || hasRoundMovedPast(RoundPhase.CHALLENGE)) {
            return List.of();
        }
        long examinedUpTo = turnsIn(seat, RoundPhase.CHALLENGE)
                .filter(taken -> !taken.isAbsence())
                .mapToLong(TakenTurn::seen)
                .max()
                .orElse(0);
        return live.stream()
                .filter(candidate -> candidate.status() != Standing.FAILED && candidate.seq() > examinedUpTo)
                .filter(candidate -> panels.of(candidate).contains(seat))
                .map(Candidate::seq)
                .filter(seq -> !debate.threadOf(seq).wasExaminedBy(seat))
                .toList();
    }

    private List<Long> inquiriesToAnswer(String seat) {
        boolean hasAnswered = hasHadTurn(seat, RoundPhase.ANSWER);
        List<Long> inquiries = new ArrayList<>();
        for (Candidate candidate : live) {
            if (candidate.status() == Standing.FAILED) {
                continue;
            }
            for (long inquiry : debate.threadOf(candidate.seq()).unanswered()) {
                boolean isItsOwn =
                        candidate.from().equals(seat) && !hasAnswered && !hasDeclined(seat, RoundPhase.ANSWER, inquiry);
                if (isItsOwn
                        || (candidate.from().equals(Roster.OWNER)
                                && seat.equals(defenderAgainst(inquiry, candidate)))) {
                    inquiries.add(inquiry);
                }
            }
        }
        return inquiries.stream().sorted().toList();
    }

    /** Who answers for the owner: the pitch's advocate, or the next seat if that one asked, is absent or passes. */
    private @Nullable String defenderAgainst(long inquiry, Candidate ownersPitch) {
        return advocates.inTurnFor(ownersPitch).stream()
                .filter(seat -> !debate.threadOf(ownersPitch.seq()).isInquiryOf(seat, inquiry))
                .limit(DEFENDERS_ASKED)
                .filter(seat -> timesMissed(seat, RoundPhase.ANSWER, inquiry) == 0
                        && !hasDeclined(seat, RoundPhase.ANSWER, inquiry))
                .findFirst()
                .orElse(null);
    }

    /** A seat that failed is asked a second time only where its score is the difference between one score and two. */
    private List<TurnRequest> scores() {
        List<TurnRequest> firstAsks = scoreRequests(ScoringPanels.SIZE, 0);
        return firstAsks.isEmpty() ? scoreRequests(2, 1) : firstAsks;
    }

    /** Asks for as many scores as each candidate lacks, from seats that have missed it {@code misses} times in this round. */
    private List<TurnRequest> scoreRequests(int scoresWanted, int misses) {
        Map<String, List<Long>> subjects = new HashMap<>();
        for (Candidate candidate : live) {
            panels.withSubstitutes(candidate).stream()
                    .filter(seat -> !candidate.scores().containsKey(seat))
                    .filter(seat -> timesMissed(seat, RoundPhase.SCORE, candidate.seq()) == misses)
                    .limit(Math.max(0, scoresWanted - candidate.scores().size()))
                    .forEach(seat -> subjects.computeIfAbsent(seat, key -> new ArrayList<>())
                            .add(candidate.seq()));
        }
        return requests(RoundPhase.SCORE, seat -> subjects.getOrDefault(seat, List.of()));
    }

    /** Nothing is put to the vote while a candidate has no score, or a seat could win by failing to score its rivals. */
    private List<TurnRequest> votes() {
        if (hasUnscoredCandidate(verdict)) {
            return List.of();
        }
        List<Candidate> passed = live.stream()
                .filter(candidate -> candidate.status() == Standing.PASSED || candidate.status() == Standing.AGREED)
                .sorted(Comparator.comparingDouble(candidate -> -requireNonNullElse(candidate.score(), 0.0)))
                .toList();
        for (int first = 0; first < passed.size(); first += CANDIDATES_PER_VOTE) {
            List<Candidate> group = passed.subList(first, Math.min(passed.size(), first + CANDIDATES_PER_VOTE));
            List<TurnRequest> due = requests(RoundPhase.VOTE, seat -> candidatesToVoteOn(seat, group));
            if (!due.isEmpty() || group.stream().anyMatch(candidate -> candidate.status() == Standing.AGREED)) {
                return due;
            }
        }
        return List.of();
    }

    private List<Long> candidatesToVoteOn(String seat, List<Candidate> group) {
        return group.stream()
                .filter(candidate -> lacksCurrentVote(seat, candidate))
                .map(Candidate::seq)
                .filter(seq -> timesMissed(seat, RoundPhase.VOTE, seq) == 0 && !hasDeclined(seat, RoundPhase.VOTE, seq))
                .sorted()
                .toList();
    }

    /** A vote against is asked for again once the author has given an answer that the voter had not seen. */
    private boolean lacksCurrentVote(String seat, Candidate candidate) {
        Vote vote = candidate.votes().get(seat);
        return vote == null
                || (!vote.backs() && debate.threadOf(candidate.seq()).wasAnsweredSinceVoteOf(seat));
    }

    private boolean hasHadTurn(String seat, RoundPhase phase) {
        return turnsIn(seat, phase).anyMatch(this::countsInThisRound);
    }

    /** Pitches and challenges do not reopen for a newcomer, or for a seat that was absent. */
    private boolean hasRoundMovedPast(RoundPhase phase) {
        return Stream.of(RoundPhase.values())
                .filter(later -> later.compareTo(phase) > 0)
                .anyMatch(later -> seats.stream().anyMatch(seat -> hasHadTurn(seat, later)));
    }

    private boolean countsInThisRound(TakenTurn taken) {
        return taken.turn().round() == round && (!taken.isAbsence() || debate.isSinceLastStop(taken));
    }

    /** How often the seat has left a subject out in this round, under the present rules and since the last stop. */
    private long timesMissed(String seat, RoundPhase phase, long subject) {
        return turnsThatLeftOut(seat, phase, subject)
                .filter(taken -> taken.turn().round() == round && debate.isSinceLastStop(taken))
                .count();
    }

    /** Whether the seat chose to pass on a subject, in any round, under the present rules. */
    private boolean hasDeclined(String seat, RoundPhase phase, long subject) {
        return turnsThatLeftOut(seat, phase, subject).anyMatch(TakenTurn::isPass);
    }

    private Stream<TakenTurn> turnsThatLeftOut(String seat, RoundPhase phase, long subject) {
        return turnsIn(seat, phase)
                .filter(taken -> taken.seen() >= debate.rulesChangedAt()
                        && taken.turn().missed().contains(subject));
    }

    private Stream<TakenTurn> turnsIn(String seat, RoundPhase phase) {
        return debate.turnsOf(seat).stream().filter(phase::includes);
    }
}
