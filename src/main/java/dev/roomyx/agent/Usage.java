package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that a model used.
 *
 * @param input those that it read, cached ones included
 * @param output those that it wrote
 * @param costUsd what they cost in US dollars, or {@code null} if that is not known
 */
public record Usage(long input, long output, @Nullable Double costUsd) {
    /** No tokens, also for an agent that does not report them. */
    public static final Usage NONE = new Usage(0, 0);

    /** Creates a usage whose cost is not known. */
    public Usage(long input, long output) {
        this(input, output, null);
    }

    /**
     * Reads a service's usage object. What is missing counts as 0, and so does a value that is no object.
     *
     * @param outputKey the key of the output tokens
     * @param inputKeys the keys whose counts add up to the input tokens
     */
    public static Usage read(@Nullable Object json, String outputKey, String... inputKeys) {
        if (!(json instanceof JsonObject counts)) {
            return NONE;
        }
        long input = 0;
        for (String key : inputKeys) {
            input += count(counts, key);
        }
        return new Usage(input, count(counts, outputKey));
    }

    private static long count(JsonObject counts, String key) {
        return counts.get(key) instanceof Number number ? Math.max(0, number.intValue()) : 0;
    }

    /** Returns a copy with the cost that a service has reported. A value that is no amount of money changes nothing. */
    public Usage withCost(@Nullable Object dollars) {
        if (dollars instanceof Number number && Double.isFinite(number.doubleValue()) && number.doubleValue() >= 0) {
            return new Usage(input, output, number.doubleValue());
        }
        return this;
    }

    /** Returns the sum of this usage and another. Its cost is unknown if that of any of the tokens is. */
    public Usage plus(Usage more) {
        if (equals(NONE)) {
            return more;
        }
        if (more.equals(NONE)) {
            return this;
        }
        Double cost = costUsd == null || more.costUsd == null ? null : costUsd + more.costUsd;
        return new Usage(input + more.input, output + more.output, cost);
    }

    /** Returns the input and output tokens together. */
    public long total() {
        return input + output;
    }
}
