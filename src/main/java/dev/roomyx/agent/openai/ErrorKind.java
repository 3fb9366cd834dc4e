package dev.roomyx.agent.openai;

import dev.roomyx.agent.TurnResult.Problem;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a server's error means. Servers agree on neither statuses nor words, so each kind has both. The first kind that
 * matches wins, which makes the order matter.
 */
enum ErrorKind {
    /** OpenAI sends this as a 429, although waiting does not help. */
    NO_CREDIT(Problem.SETUP, Set.of(402), "insufficient_quota|credit balance is too low"),
    BUSY(Problem.RATE_LIMIT, Set.of(429, 529), "^loading model|llm server loading model"),
    CONTEXT_OVERFLOW(
            Problem.CONTEXT_OVERFLOW,
            Set.of(413),
            "context_length_exceeded|exceed_context_size|maximum (context|prompt|model) length"
                    + "|(prompt|input) is too long|context size has been exceeded|context (the )?overflow"
                    + "|(exceeds?|greater than|longer than) [\\w' ]{0,30}context (length|size|window|limit)"
                    + "|input token count .{0,20}exceeds|reduce the length of the messages"),
    FILTERED(Problem.REFUSAL, Set.of(), "content_filter|content_policy_violation|requires moderation"),
    BAD_KEY(
            Problem.SETUP,
            Set.of(401, 403),
            "invalid_api_key|api key not valid|pass a valid api key|incorrect api key|authentication_error"),
    BAD_PROXY_CREDENTIALS(Problem.SETUP, Set.of(407), ""),
    UNKNOWN_MODEL(
            Problem.SETUP,
            Set.of(),
            "model_not_found|DeploymentNotFound|(invalid|unknown|no such) model\\b|not a valid model|^model: "
                    + "|\\bmodels?[ /](\\S+ )?(is |was )?(not found|does not exist|not exist)|no endpoints found for"),
    /** LM Studio sends this with status 200. */
    WRONG_PATH(Problem.SETUP, Set.of(404, 405), "^unexpected endpoint or method"),
    REDIRECT(Problem.SETUP, Set.of(301, 302, 303, 307, 308), ""),
    /** Ollama refuses a schema with status 500. */
    BAD_REQUEST(Problem.UNSPECIFIED, Set.of(200, 400, 422), "invalid JSON schema in format"),
    /** Any other status from 500 up. */
    OUTAGE(Problem.UNAVAILABLE, Set.of(), ""),
    OTHER(Problem.UNSPECIFIED, Set.of(), "");

    /** The codes of a rate limit, for when the status does not tell. */
    private static final Pattern BUSY_CODES = Pattern.compile("rate_limit_(exceeded|error)|overloaded_error");

    private final Problem problem;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Integer> statuses;

    private final String wording;

    ErrorKind(Problem problem, Set<Integer> statuses, String wording) {
        this.problem = problem;
        this.statuses = statuses;
        this.wording = wording;
    }

    static ErrorKind of(int status, String details) {
        if (status == 200 && BUSY_CODES.matcher(details).find()) {
            return BUSY;
        }
        return Stream.of(values())
                .filter(kind -> status < 500 || kind.problem != Problem.SETUP)
                .filter(kind -> kind.statuses.contains(status) || kind.isWordedIn(details))
                .findFirst()
                .orElse(status >= 500 ? OUTAGE : OTHER);
    }

    /** A web page is a gateway's error page, or else a sign that the URL is not an API's. */
    static ErrorKind ofWebPage(int status) {
        return status == 200 ? WRONG_PATH : of(status, "");
    }

    private boolean isWordedIn(String details) {
        return !wording.isEmpty()
                && Pattern.compile(wording, Pattern.CASE_INSENSITIVE)
                        .matcher(details)
                        .find();
    }

    Problem problem() {
        return problem;
    }
}
