package dev.roomyx.run;

import dev.roomyx.debate.CallEstimator;
import dev.roomyx.debate.ExpectedUsage;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Numbers;

/**
 * What a run is expected to use, as told before its first call. It holds if every seat answers validly at the first try.
 *
 * @param fewestCalls the calls that the format fixes
 * @param expected what a usual run takes
 * @param most what it takes with every further round, vote and look-up
 */
public record RunEstimate(long fewestCalls, ExpectedUsage expected, ExpectedUsage most) implements ToJson {
    private static final long LARGE_RUN_TOKENS = 1_000_000;

    /** Adds up the turns of an outlook. */
    static RunEstimate of(TurnOutlook outlook, CallEstimator estimator) {
        ExpectedUsage certain = estimator.expect(outlook.certain());
        ExpectedUsage expected = certain.plus(estimator.expect(outlook.likely()));
        ExpectedUsage most = expected.plus(estimator.expect(outlook.possible())).times(1 + outlook.lookupRounds());
        return new RunEstimate(certain.calls(), expected, most);
    }

    /** Returns whether it is past a million tokens, which takes a bound or the user's consent. */
    public boolean isLarge() {
        return expected.tokens() > LARGE_RUN_TOKENS;
    }

    /** Returns whether no model is to be called. */
    public boolean isEmpty() {
        return most.calls() == 0;
    }

    /** Such as {@code Expected: 10 calls, about 31,000 tokens and $0.21. It can take 10 to 14 calls, and up to about 46,000 tokens and $0.30.} */
    public String describe() {
        if (isEmpty()) {
            return "Expected: no call.";
        }
        String usual = "Expected: " + Numbers.count(expected.calls(), "call") + ", " + expected.describe()
                + describeUnknownCost() + ".";
        if (fewestCalls == most.calls()) {
            return usual;
        }
        String upTo = most.calls() == expected.calls() ? "" : ", and up to " + most.describe();
        return usual + " It can take " + fewestCalls + " to " + most.calls() + " calls" + upTo + ".";
    }

    private String describeUnknownCost() {
        if (!expected.hasUnknownCost()) {
            return "";
        }
        return expected.knownCostUsd() == 0
                ? ", cost unknown"
                : ", at least " + Numbers.dollars(expected.knownCostUsd());
    }

    @Override
    public JsonObject toJson() {
        return expected.toJson().put("fewest_calls", fewestCalls).put("most", most);
    }
}
