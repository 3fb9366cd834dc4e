package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that a model used.
 *
 * @param input those that it read, cached ones included
 * @param output those that it wrote
 */
public record Usage(long input, long output) {
    /** No tokens, also for an agent that does not report them. */
    public static final Usage NONE = new Usage(0, 0);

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

    /** Returns the sum of this usage and another. */
    public Usage plus(Usage more) {
        return new Usage(input + more.input, output + more.output);
    }

    /** Returns the input and output tokens together. */
    public long total() {
        return input + output;
    }
}
