package dev.roomyx.agent.acp;

import dev.roomyx.agent.JsonRpcException;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.text.SafeText;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Turns an agent's errors into results that name the kind of problem and, for the set-up, the mend. ACP has a code only
 * for a missing login. Agents pass on their model service's words for the rest, so those are searched.
 */
final class AcpFailures {
    private static final int AUTHENTICATION_REQUIRED = -32000;
    private static final int MAX_CAUSE_CHARS = 1_000;

    private static final Pattern NO_LOGIN = signs(
            "401|403",
            "authentication (required|failed)|unauthori[sz]ed|ProviderAuthError|api.key (is )?(missing|not valid|invalid)"
                    + "|(invalid|incorrect) (x-)?api.key");
    private static final Pattern NO_CREDIT =
            signs("402", "insufficient.(quota|balance|credit)|credit balance is too low");
    private static final Pattern NO_MODEL =
            signs("404", "model.?not.?found|\\bmodels?\\b.{0,80}(not found|does not exist)");
    private static final Pattern RATE_LIMIT =
            signs("429|529", "rate.?limit|too many requests|overloaded|resource.exhausted|exhausted your|quota");
    private static final Pattern OVERFLOW = signs(
            "413", "context.?(length|window|limit|overflow)|prompt is too long|exceeds the maximum number of tokens");

    private static final Pattern OUTAGE = signs(
            "5\\d\\d",
            "cannot connect|unable to connect|connection (error|refused|reset)|fetch failed|ECONN|timed? ?out");

    private final AcpPreset preset;
    private final UnaryOperator<String> redact;

    AcpFailures(AcpPreset preset, UnaryOperator<String> redact) {
        this.preset = preset;
        this.redact = redact;
    }

    /** A number counts as an HTTP status only where one is expected, since any count or port may have the same digits. */
    private static Pattern signs(String statuses, String phrases) {
        return Pattern.compile("(?i)(^|error: |HTTP |status:? |\"code\": ?)(" + statuses + ")\\b|" + phrases);
    }

    /** Returns the failure of a request, which the agent has answered with an error or not at all. */
    TurnResult classify(Throwable failure) {
        if (!(failure instanceof JsonRpcException error)) {
            return TurnResult.failed(redact.apply(String.valueOf(failure.getMessage())));
        }
        if (error.code() == AUTHENTICATION_REQUIRED) {
            return noLogin(excerpt(String.valueOf(error.getMessage())));
        }
        // Gemini CLI uses the HTTP status as the code.
        String status = error.code() > 0 ? "HTTP " + error.code() + " " : "";
        return classify(status + error.getMessage() + (error.details().isEmpty() ? "" : ": " + error.details()));
    }

    /** Returns the failure that an agent describes in these words. */
    TurnResult classify(String words) {
        String cause = excerpt(words);
        if (NO_LOGIN.matcher(cause).find()) {
            return noLogin(cause);
        }
        if (NO_CREDIT.matcher(cause).find()) {
            return setup("'s account has no credit. Add some, or use another key or login. " + cause);
        }
        if (RATE_LIMIT.matcher(cause).find()) {
            return TurnResult.failed(cause, Problem.RATE_LIMIT);
        }
        if (OVERFLOW.matcher(cause).find()) {
            return TurnResult.failed(cause, Problem.CONTEXT_OVERFLOW);
        }
        if (NO_MODEL.matcher(cause).find()) {
            return setup(" cannot find its model. Correct the model's name, or the URL of its service. " + cause);
        }
        return TurnResult.failed(cause, OUTAGE.matcher(cause).find() ? Problem.UNAVAILABLE : Problem.UNSPECIFIED);
    }

    private String excerpt(String words) {
        return SafeText.excerpt(redact.apply(words), MAX_CAUSE_CHARS);
    }

    private TurnResult noLogin(String cause) {
        return setup(" has no valid key or login. " + preset.howToSignIn() + " " + cause);
    }

    private TurnResult setup(String afterProduct) {
        return TurnResult.failed(preset.product() + afterProduct, Problem.SETUP);
    }
}
