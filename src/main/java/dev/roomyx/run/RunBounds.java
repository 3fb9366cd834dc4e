package dev.roomyx.run;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * The bounds that were set for a room, which hold for each of its runs. One that is {@code null} was not set, and is the
 * project's default.
 */
public record RunBounds(
        @Nullable Long rounds,
        @Nullable Long tokens,
        @Nullable Double costUsd,
        @Nullable Double minutes,
        @Nullable Double turnSeconds)
        implements ToJson {

    /** No bound is set. */
    public static final RunBounds NONE = new RunBounds(null, null, null, null, null);

    private static final RunBounds FOR_A_PERSON = new RunBounds(null, null, null, 240.0, 3_600.0);

    /** Refuses a bound that is not above 0. */
    public RunBounds {
        requireAboveZero(RunSetting.MAX_ROUNDS, rounds);
        requireAboveZero(RunSetting.MAX_TOKENS, tokens);
        requireAboveZero(RunSetting.MAX_COST, costUsd);
        requireAboveZero(RunSetting.MAX_MINUTES, minutes);
        requireAboveZero(RunSetting.TURN_TIMEOUT, turnSeconds);
    }

    private static void requireAboveZero(RunSetting setting, @Nullable Number bound) {
        if (bound != null && !(bound.doubleValue() > 0 && Double.isFinite(bound.doubleValue()))) {
            throw new SettingException(setting, names -> names.of(setting) + " must be above 0.");
        }
    }

    /** Returns bounds that set only the number of rounds, or nothing for {@code null}. */
    public static RunBounds ofRounds(@Nullable Long rounds) {
        return new RunBounds(rounds, null, null, null, null);
    }

    /** Returns these bounds, with the time that a person needs to hold a seat where they set none. */
    public RunBounds withTimeForAPerson() {
        return over(FOR_A_PERSON);
    }

    /** Returns these bounds, with those of {@code earlier} where they set none. */
    RunBounds over(RunBounds earlier) {
        return new RunBounds(
                either(rounds, earlier.rounds),
                either(tokens, earlier.tokens),
                either(costUsd, earlier.costUsd),
                either(minutes, earlier.minutes),
                either(turnSeconds, earlier.turnSeconds));
    }

    private static <T> @Nullable T either(@Nullable T preferred, @Nullable T other) {
        return preferred != null ? preferred : other;
    }

    /** Returns whether the tokens are bounded, and the cost is not. */
    boolean hasTokensAlone() {
        return tokens != null && costUsd == null;
    }

    RunBounds withoutCost() {
        return new RunBounds(rounds, tokens, null, minutes, turnSeconds);
    }

    RunLimits applyTo(RunLimits defaults) {
        return defaults.with(rounds, tokens, costUsd, minutes, turnSeconds);
    }

    static RunBounds fromJson(JsonObject json) {
        try {
            return new RunBounds(
                    json.optionalInteger("rounds", 1),
                    json.optionalInteger("tokens", 1),
                    json.optionalNumber("cost_usd"),
                    json.optionalNumber("minutes"),
                    json.optionalNumber("turn_seconds"));
        } catch (RoomyxException e) {
            throw new InvalidJsonException("its bounds must be numbers above 0");
        }
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("rounds", rounds)
                .put("tokens", tokens)
                .put("cost_usd", costUsd)
                .put("minutes", minutes)
                .put("turn_seconds", turnSeconds);
    }
}
