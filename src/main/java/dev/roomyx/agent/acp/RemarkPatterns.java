package dev.roomyx.agent.acp;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the remarks that an agent's program sends as if its model had said them. Each pattern must match a whole
 * chunk, and its first group is the remark.
 *
 * @param notice a message chunk that only informs
 * @param error a message chunk that says why the prompt failed, although its result will say that it ended well
 * @param retry a thought chunk that says why a request to the model is sent again
 */
record RemarkPatterns(Pattern notice, Pattern error, Pattern retry) {
    private static final String MATCHES_NOTHING = "(?!)";

    static RemarkPatterns fromJson(JsonObject json) {
        return new RemarkPatterns(compile(json, "notice"), compile(json, "error"), compile(json, "retry"));
    }

    private static Pattern compile(JsonObject json, String key) {
        return Pattern.compile(requireNonNullElse(json.optionalString(key), MATCHES_NOTHING), Pattern.DOTALL);
    }

    /** Returns the remark, or {@code null} if the chunk is none of this kind. */
    static @Nullable String find(Pattern kind, String chunk) {
        Matcher matcher = kind.matcher(chunk);
        return matcher.matches() ? matcher.group(1) : null;
    }
}
