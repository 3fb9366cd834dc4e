package dev.roomyx.host.config;

import dev.roomyx.agent.Usage;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a dispatcher and all under it may use in a day. A limit that is {@code null} does not apply.
 *
 * @param usd the cost in US dollars
 * @param tokens the input and output tokens together
 */
public record DailyBudget(@Nullable Double usd, @Nullable Long tokens) {
    /** The budget of a dispatcher whose config names none. */
    public static final DailyBudget UNLIMITED = new DailyBudget(null, null);

    static DailyBudget fromJson(JsonObject json) {
        json.allowOnly(List.of("usd", "tokens"));
        DailyBudget budget = new DailyBudget(json.optionalNumber("usd"), json.optionalInteger("tokens", 1));
        if (budget.equals(UNLIMITED) || (budget.usd != null && budget.usd <= 0)) {
            throw new InvalidJsonException("give \"usd\" or \"tokens\" an amount above 0");
        }
        return budget;
    }

    /** Returns the limit that this usage has reached, such as {@code $5}, or {@code null} if it has reached none. */
    public @Nullable String limitReachedBy(Usage usage) {
        if (usd != null && usage.costUsd() != null && usage.costUsd() >= usd) {
            return "$" + Numbers.plain(usd);
        }
        if (tokens != null && usage.total() >= tokens) {
            return Numbers.count(tokens, "token");
        }
        return null;
    }
}
