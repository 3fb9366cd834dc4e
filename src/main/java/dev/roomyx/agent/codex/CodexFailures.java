package dev.roomyx.agent.codex;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.Usage;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Codex's errors into results that name the kind of problem and, for the set-up, the mend. */
final class CodexFailures {
    /**
     * The signs of one cause. The text counts too, because Codex gives many causes the kind {@code other}, and more of
     * them in older releases.
     *
     * @param kinds values of {@code codexErrorInfo}
     * @param statuses the HTTP statuses that {@code codexErrorInfo} may hold
     * @param advice what is put before Codex's own words
     */
    private record Cause(
            Problem problem, Set<String> kinds, Set<Integer> statuses, List<String> phrases, String advice) {
        boolean matches(JsonObject error, String text) {
            return kinds.contains(error.text("codexErrorInfo"))
                    || statuses.contains(statusOf(error))
                    || phrases.stream().anyMatch(text::contains);
        }
    }

    /** The first that matches counts. Codex gives an account without credit the same kind as a usage limit. */
    private static final List<Cause> CAUSES = List.of(
            new Cause(
                    Problem.SETUP,
                    Set.of("unauthorized"),
                    Set.of(401, 403),
                    List.of("Missing environment variable"),
                    "Codex has no valid key or login. Run `codex login`, or correct the key of its model provider. "),
            new Cause(
                    Problem.SETUP,
                    Set.of("modelNotFound"),
                    Set.of(404),
                    List.of("model_not_found"),
                    "Codex cannot find its model. Correct the model's name, or the base_url of its model provider. "),
            new Cause(
                    Problem.SETUP,
                    Set.of("apiKeySpendLimitExceeded", "projectSpendLimitExceeded", "organizationSpendLimitExceeded"),
                    Set.of(402),
                    List.of("Quota exceeded", "To use Codex with your ChatGPT plan"),
                    "Codex's account has no credit. Add some, or use another key or login. "),
            new Cause(
                    Problem.RATE_LIMIT,
                    Set.of("usageLimitExceeded", "rateLimitExceeded", "serverOverloaded", "flexUnavailable"),
                    Set.of(429),
                    List.of("Rate limit reached", "rate limit exceeded"),
                    ""),
            new Cause(
                    Problem.CONTEXT_OVERFLOW,
                    Set.of("contextWindowExceeded"),
                    Set.of(413),
                    List.of("context_length_exceeded"),
                    ""),
            new Cause(
                    Problem.REFUSAL,
                    Set.of("cyberPolicy", "bioPolicy", "misalignmentPolicyViolation"),
                    Set.of(),
                    List.of("Invalid prompt"),
                    ""),
            new Cause(
                    Problem.UNAVAILABLE,
                    Set.of(),
                    Set.of(),
                    List.of("error sending request"),
                    "Codex cannot reach its model. Check the network, and the base_url of its model provider. "),
            new Cause(
                    Problem.UNAVAILABLE,
                    Set.of("internalServerError"),
                    Set.of(500, 502, 503, 504),
                    List.of("stream disconnected", "unexpected status 5", "experiencing high demand"),
                    ""));

    private static final Pattern TRY_AGAIN = Pattern.compile("try again in (\\d+(?:\\.\\d+)?) ?(ms|s)");

    private final UnaryOperator<String> redact;
    private Instant limitResetsAt = Instant.EPOCH;

    CodexFailures(UnaryOperator<String> redact) {
        this.redact = redact;
    }

    /** Notes when the account's exhausted usage limits end. Codex tells this just before it fails a turn on them. */
    void noteRateLimits(JsonObject limits) {
        limitResetsAt = Instant.EPOCH;
        for (String name : List.of("primary", "secondary")) {
            if (limits.get(name) instanceof JsonObject window
                    && window.get("usedPercent") instanceof Number percent
                    && percent.doubleValue() >= 100
                    && window.get("resetsAt") instanceof Number seconds
                    && seconds.longValue() > limitResetsAt.getEpochSecond()) {
                limitResetsAt = Instant.ofEpochSecond(seconds.longValue());
            }
        }
    }

    /** The failure that the {@code error} of a turn or of a notification describes. */
    TurnResult classify(JsonObject error, Usage usage) {
        String text = redact.apply(textOf(error));
        for (Cause cause : CAUSES) {
            if (cause.matches(error, text)) {
                Duration retryAfter = cause.problem() == Problem.RATE_LIMIT ? retryAfter(text) : Duration.ZERO;
                return new TurnResult(
                        TurnResult.Status.FAILED, cause.advice() + text, usage, retryAfter, cause.problem());
            }
        }
        return new TurnResult(TurnResult.Status.FAILED, text, usage);
    }

    /** The problem that the error of a request names. Such an error has no kind, only a text. */
    static Problem problemIn(String text) {
        boolean lost = text.contains("no rollout found") || text.contains("thread not found");
        return lost ? Problem.CONVERSATION_LOST : Problem.UNSPECIFIED;
    }

    /** Whether Codex has used up its quick retries, and now waits without a limit for the network to return. */
    static boolean isWaitingForNetwork(JsonObject error) {
        return error.text("message").contains("waiting for network");
    }

    /** While Codex retries, its message only counts the attempts, and the cause is in the details. */
    private static String textOf(JsonObject error) {
        String message = error.text("message");
        String details = error.text("additionalDetails");
        if (message.startsWith("Reconnecting") && !details.isEmpty()) {
            return details;
        }
        return (message + " " + details).strip();
    }

    /** A kind that comes with a status is an object, as in {@code {"httpConnectionFailed":{"httpStatusCode":401}}}. */
    private static int statusOf(JsonObject error) {
        if (error.get("codexErrorInfo") instanceof JsonObject info) {
            for (String kind : info.keys()) {
                if (info.get(kind) instanceof JsonObject details
                        && details.get("httpStatusCode") instanceof Number status) {
                    return status.intValue();
                }
            }
        }
        return 0;
    }

    private Duration retryAfter(String text) {
        Matcher asked = TRY_AGAIN.matcher(text);
        if (asked.find()) {
            long unitMillis = asked.group(2).equals("s") ? 1_000 : 1;
            return Duration.ofMillis(Math.round(Double.parseDouble(asked.group(1)) * unitMillis));
        }
        Duration untilReset = Duration.between(Instant.now(), limitResetsAt);
        return untilReset.isNegative() ? Duration.ZERO : untilReset;
    }
}
