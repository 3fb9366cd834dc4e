package dev.roomyx.agent;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import java.util.List;

/**
 * What a model costs, as the {@code price} in an agent's config gives it.
 *
 * @param input US dollars for a million tokens that it reads
 * @param output US dollars for a million tokens that it writes
 */
public record Price(double input, double output) {
    private static final double TOKENS_PRICED = 1e6;

    static Price fromJson(JsonObject json) {
        json.allowOnly(List.of("input", "output"));
        Price price = new Price(json.number("input"), json.number("output"));
        if (price.input < 0 || price.output < 0) {
            throw new InvalidJsonException("a \"price\" cannot be below 0");
        }
        return price;
    }

    /** Adds the cost to a usage. A cost that the agent has reported stands, and without tokens nothing can be priced. */
    public Usage applyTo(Usage usage) {
        if (usage.costUsd() != null || usage.total() == 0) {
            return usage;
        }
        return usage.withCost((usage.input() * input + usage.output() * output) / TOKENS_PRICED);
    }
}
