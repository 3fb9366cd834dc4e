package dev.roomyx.debate;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The turns that a format expects from its next step to its end, if every seat answers. A run's estimate adds them up, and a
 * bounded run chooses from them how to take its next step.
 *
 * @param ways the ways to take the next step: first the format's own, and then ever cheaper ones. There are none if nothing is due.
 * @param certain the turns that the format fixes, with those of the next step
 * @param likely further turns that most runs take
 * @param possible further turns that some runs take
 * @param lookupRounds how many further calls each turn can take for its look-ups
 */
public record TurnOutlook(
        List<Way> ways,
        List<ExpectedTurn> certain,
        List<ExpectedTurn> likely,
        List<ExpectedTurn> possible,
        int lookupRounds) {
    /** The outlook of a run that has nothing to do. */
    public static final TurnOutlook NONE = new TurnOutlook(List.of(), List.of(), List.of(), List.of(), 0);

    /**
     * One way to take a step.
     *
     * @param turns the step's turns
     * @param reserve the later turns without which the step would be of no use, so that a bound must have room for them too. The first is one that could be spared.
     */
    public record Way(NextStep.Ask step, List<ExpectedTurn> turns, List<ExpectedTurn> reserve) {
        /** Returns the way that takes a step whose turns show so many bytes each. */
        public static Way of(NextStep.Ask step, ToLongFunction<TurnRequest> shownBytes, List<ExpectedTurn> reserve) {
            List<ExpectedTurn> turns = step.requests().stream()
                    .map(request -> new ExpectedTurn(request.seat(), shownBytes.applyAsLong(request)))
                    .toList();
            return new Way(step, turns, reserve);
        }
    }

    /** Returns the outlook of one step, which can be taken in these ways. */
    public static TurnOutlook of(List<Way> ways) {
        return new TurnOutlook(ways, ways.get(0).turns(), List.of(), List.of(), 0);
    }

    /** Returns this outlook with further turns that are certain. */
    public TurnOutlook thenCertainly(List<ExpectedTurn> turns) {
        return new TurnOutlook(ways, concat(certain, turns), likely, possible, lookupRounds);
    }

    /** Returns this outlook with further turns that are likely. */
    public TurnOutlook thenLikely(List<ExpectedTurn> turns) {
        return new TurnOutlook(ways, certain, concat(likely, turns), possible, lookupRounds);
    }

    /** Returns this outlook with further turns that are possible. */
    public TurnOutlook thenPossibly(List<ExpectedTurn> turns) {
        return new TurnOutlook(ways, certain, likely, concat(possible, turns), lookupRounds);
    }

    /** Returns this outlook, followed by all the turns of another. */
    public TurnOutlook then(TurnOutlook later) {
        return thenCertainly(later.certain).thenLikely(later.likely).thenPossibly(later.possible);
    }

    /** Returns the same outlook for turns that may have so many rounds of look-ups. */
    public TurnOutlook withLookupRounds(int rounds) {
        return new TurnOutlook(ways, certain, likely, possible, rounds);
    }

    private static List<ExpectedTurn> concat(List<ExpectedTurn> first, List<ExpectedTurn> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
