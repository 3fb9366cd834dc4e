package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * Marks the messages that one seat's turn appended in a run.
 *
 * @param outcome {@code spoke}, {@code pass} or {@code absent}
 * @param count how many messages the turn has; fewer in the log means that a crash cut it short
 * @param tokens what the whole turn cost, repeated on each of its messages
 */
public record Turn(
        String seat,
        long round,
        String phase,
        String outcome,
        long count,
        String runtime,
        @Nullable String model,
        long tokens)
        implements ToJson {
    public static final String SPOKE = "spoke";
    public static final String PASS = "pass";
    public static final String ABSENT = "absent";

    static Turn fromJson(JsonObject json) {
        return new Turn(
                json.nonEmptyString("seat"),
                json.integer("round", 1),
                json.string("phase"),
                json.string("outcome"),
                json.integer("count", 1),
                requireNonNullElse(json.optionalString("runtime"), ""),
                json.optionalString("model"),
                requireNonNullElse(json.optionalInteger("tokens", 0), 0L));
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
                .put("tokens", tokens);
    }
}
