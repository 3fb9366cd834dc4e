package dev.roomyx.agent;

import dev.roomyx.json.JsonObject;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tokens that a model read, cached ones included, and wrote. */
public record Usage(long input, long output) {
    public static final Usage NONE = new Usage(0, 0);

    /** Sums the counts under {@code inputKeys}, and reads the one under {@code outputKey}. What is missing counts as 0. */
    public static Usage read(@Nullable Object json, String outputKey, String... inputKeys) {
        if (!(json instanceof JsonObject counts)) {
            return NONE;
        }
        ToLongFunction<String> count =
                key -> counts.get(key) instanceof Number number ? Math.max(0, number.intValue()) : 0;
        return new Usage(Stream.of(inputKeys).mapToLong(count).sum(), count.applyAsLong(outputKey));
    }

    public Usage plus(Usage more) {
        return new Usage(input + more.input, output + more.output);
    }

    public long total() {
        return input + output;
    }
}
