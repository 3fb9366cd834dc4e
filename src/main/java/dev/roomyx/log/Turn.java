package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks the messages that one seat's turn appended in a run.
 *
 * @param outcome {@code spoke}, {@code pass} or {@code absent}
 * @param count how many messages the turn has; fewer in the log means that a crash cut it short
 * @param tokens what the whole turn cost, repeated on each of its messages
 * @param calls how many times the agent was called; more than once after a failure or a faulty reply
 * @param missed the seqs that the seat had to score, answer or vote on, and did not
 */
public record Turn(
        String seat,
        long round,
        String phase,
        String outcome,
        long count,
        String runtime,
        @Nullable String model,
        long tokens,
        long calls,
        List<Long> missed)
        implements ToJson {
    public static final String SPOKE = "spoke";
    public static final String PASS = "pass";
    public static final String ABSENT = "absent";

    /** A turn that took one call and missed nothing. */
    public Turn(
            String seat,
            long round,
            String phase,
            String outcome,
            long count,
            String runtime,
            @Nullable String model,
            long tokens) {
        this(seat, round, phase, outcome, count, runtime, model, tokens, 1, List.of());
    }

    static Turn fromJson(JsonObject json) {
        return new Turn(
                json.nonEmptyString("seat"),
                json.integer("round", 1),
                json.string("phase"),
                json.string("outcome"),
                json.integer("count", 1),
                requireNonNullElse(json.optionalString("runtime"), ""),
                json.optionalString("model"),
                requireNonNullElse(json.optionalInteger("tokens", 0), 0L),
                requireNonNullElse(json.lenient("calls", key -> json.integer(key, 0)), 1L),
                json.items("missed", Number.class).stream()
                        .map(Number::longValue)
                        .toList());
    }

    /** Such as {@code openai:qwen3}. */
    public String agent() {
        return model == null ? runtime : runtime + ":" + model;
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seat", seat)
                .put("round", round)
                .put("phase", phase)
                .put("outcome", outcome)
                .put("count", count)
                .put("runtime", runtime)
                .put("model", model)
                .put("tokens", tokens)
                .put("calls", calls == 1 ? null : calls)
                .put("missed", missed.isEmpty() ? null : missed);
    }
}
