package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.ExpectedTurn;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.text.Keyword;
import java.util.List;

/** Works out the {@link TurnOutlook} of a debate in rounds. Under a bound, no round begins whose pitches could not be scored. */
final class RoundOutlook {
    /** The usual size of a challenge or an answer. */
    private static final long REMARK_BYTES = 500;
    /** More rounds than this are not told apart, since a plateau ends a debate long before. */
    private static final long MOST_ROUNDS_EXPECTED = 100;

    private final DebateState debate;
    private final List<RoundPhase> phases;

    /** Creates the outlook of a format whose rounds have these phases. */
    RoundOutlook(DebateState debate, List<RoundPhase> phases) {
        this.debate = debate;
        this.phases = phases;
    }

    /** Returns the outlook from a step on, after whose round there can be so many more. */
    TurnOutlook from(NextStep.Ask step, long furtherRounds) {
        TurnRequest first = step.requests().get(0);
        RoundPhase now = requireNonNull(Keyword.find(RoundPhase.values(), first.phase()));
        List<RoundPhase> later = phases.subList(phases.indexOf(now) + 1, phases.size());
        List<ExpectedTurn> reserve = now == RoundPhase.PITCH
                ? turnsOf(List.of(RoundPhase.CHALLENGE, RoundPhase.ANSWER, RoundPhase.SCORE))
                : List.of();
        TurnOutlook outlook = TurnOutlook.of(List.of(TurnOutlook.Way.of(step, request -> shownBytesIn(now), reserve)))
                .thenLikely(turnsOf(later));
        if (debate.hasOptions() && phases.contains(RoundPhase.ANSWER)) {
            // A second seat is asked to defend an option if the first passes.
            outlook = outlook.thenPossibly(turnsOf(List.of(RoundPhase.ANSWER)));
        }
        for (long round = 0; round < Math.min(furtherRounds, MOST_ROUNDS_EXPECTED); round++) {
            outlook = outlook.thenPossibly(turnsOf(phases));
        }
        return outlook;
    }

    private List<ExpectedTurn> turnsOf(List<RoundPhase> some) {
        return some.stream()
                .flatMap(phase -> ExpectedTurn.forEverySeat(debate, shownBytesIn(phase)).stream())
                .toList();
    }

    private long shownBytesIn(RoundPhase phase) {
        long others = Math.min(debate.room().roster().size() - 1, ScoringPanels.SIZE);
        long judged = debate.hasOptions() ? debate.verdict().candidates().size() : others;
        long pitch = debate.usualPitchBytes();
        long thread = pitch + (phases.contains(RoundPhase.CHALLENGE) ? 2 * others * REMARK_BYTES : 0);
        return switch (phase) {
            case PITCH -> debate.verdict().candidates().size() * thread;
            case CHALLENGE -> judged * pitch;
            case ANSWER -> pitch + others * REMARK_BYTES;
            case SCORE, VOTE -> judged * thread;
        };
    }
}
