package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes one seat's turn in a run. Each message that the turn appended carries the same value.
 *
 * <p>The log has {@code isIncomplete} as {@code tokens_incomplete}. {@code tokens} is 0 if the agent does not report them.
 * {@code calls} is 0 for an outside seat, and is left out when it is 1. In a review's {@code find} phase, {@code missed}
 * holds the round's number if the seat did not finish that part.
 *
 * @param seat the id of the participant whose turn it was
 * @param round the round, from 1
 * @param phase the step within the round, such as {@code score}
 * @param outcome {@link #SPOKE}, {@link #PASS} or {@link #ABSENT}
 * @param count how many messages the turn has; fewer in the log means that a crash cut it short
 * @param runtime the kind of agent in the seat, such as {@code codex}
 * @param model the model that was asked for, or else the one that the agent reported, or {@code null} if it reported none
 * @param tokens the tokens of the whole turn, repeated on each of its messages
 * @param calls how many times the agent was called; more than once after a failure or a faulty reply
 * @param missed the seqs that the seat had to score, answer or vote on, and did not
 * @param outputTokens how many of the tokens the model wrote, or {@code null} in a log that does not say
 * @param costUsd what the whole turn cost in US dollars, or {@code null} if that is not known
 * @param cachedTokens how many of the tokens were read from the service's cache
 * @param isIncomplete whether a call may have used more than is counted here, as when it timed out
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
        List<Long> missed,
        @Nullable Long outputTokens,
        @Nullable Double costUsd,
        long cachedTokens,
        boolean isIncomplete)
        implements ToJson {
    /** The outcome of a turn in which the seat said something. */
    public static final String SPOKE = "spoke";
    /** The outcome of a turn in which the seat had nothing to add. */
    public static final String PASS = "pass";
    /** The outcome of a turn in which the seat gave no usable reply. */
    public static final String ABSENT = "absent";

    /** The phase in which seats answer what the owner has said. It belongs to no round's sequence. */
    public static final String REPLY_PHASE = "reply";

    /** The phase in which one seat writes the points of the answer. It belongs to no round's sequence. */
    public static final String BRIEF_PHASE = "brief";

    /** The phase in which one seat writes the answer from the drafts and their checks. */
    public static final String MERGE_PHASE = "merge";

    /** The phase of a review in which seats report findings. Its round is the number of the part. */
    public static final String FIND_PHASE = "find";

    /** The phase of a review in which seats vote on each other's findings. */
    public static final String VERIFY_PHASE = "verify";

    /** Creates a turn that is counted whole, and read nothing from a cache. */
    public Turn(
            String seat,
            long round,
            String phase,
            String outcome,
            long count,
            String runtime,
            @Nullable String model,
            long tokens,
            long calls,
            List<Long> missed,
            @Nullable Long outputTokens,
            @Nullable Double costUsd) {
        this(
                seat,
                round,
                phase,
                outcome,
                count,
                runtime,
                model,
                tokens,
                calls,
                missed,
                outputTokens,
                costUsd,
                0,
                false);
    }

    /** Creates a turn that took one call and missed nothing. */
    public Turn(
            String seat,
            long round,
            String phase,
            String outcome,
            long count,
            String runtime,
            @Nullable String model,
            long tokens) {
        this(seat, round, phase, outcome, count, runtime, model, tokens, 1, List.of(), null, null);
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
                        .toList(),
                json.lenient("output_tokens", key -> json.integer(key, 0)),
                json.lenient("cost_usd", json::number),
                requireNonNullElse(json.lenient("cached_tokens", key -> json.integer(key, 0)), 0L),
                json.isTrue("tokens_incomplete"));
    }

    /** Returns whether the turn is a step of its round, and not a reply to the owner or the brief. */
    public boolean advancesTheDebate() {
        return !phase.equals(REPLY_PHASE) && !phase.equals(BRIEF_PHASE);
    }

    /** Returns whether tokens are missing from the count, because a call was broken off or its agent did not report them. */
    public boolean hasUnknownTokens() {
        return isIncomplete || (tokens == 0 && calls > 0 && !outcome.equals(ABSENT));
    }

    /** Returns the runtime, with the model if there is one, such as {@code openai:qwen3}. */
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
                .put("output_tokens", outputTokens)
                .put("cached_tokens", cachedTokens == 0 ? null : cachedTokens)
                .put("tokens_incomplete", isIncomplete ? true : null)
                .put("cost_usd", costUsd)
                .put("calls", calls == 1 ? null : calls)
                .put("missed", missed.isEmpty() ? null : missed);
    }
}
