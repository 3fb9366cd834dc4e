package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** Tokens that a model read, cached ones included, and wrote. */
public record Usage(long input, long output) {
    public static final Usage NONE = new Usage(0, 0);

    /** Sums the counts under {@code inputKeys}, and reads the one under {@code outputKey}. What is missing counts as 0. */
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

    public Usage plus(Usage more) {
        return new Usage(input + more.input, output + more.output);
    }

    public long total() {
        return input + output;
    }
}
