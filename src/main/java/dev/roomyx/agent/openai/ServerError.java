package dev.roomyx.agent.openai;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An error that a server reported, read from any of the shapes in which servers report them.
 *
 * @param message the server's own words, which may be empty and may hold the key
 * @param details the message with the error's code, type and parameter, to search in
 */
record ServerError(ErrorKind kind, String message, String details) {
    private static final Pattern SCHEMA = Pattern.compile(
            "(?i)schema|response_format|response format|structured.output|grammar|prefixItems|json mode");

    /** Groq's code for a schema that it took and that the model then failed to follow. */
    private static final String MODEL_BROKE_SCHEMA = "json_validate_failed";

    static ServerError of(ServerResponse response) {
        if (response.isHtml()) {
            String message = "the answer is a web page";
            return new ServerError(ErrorKind.ofWebPage(response.status()), message, message);
        }
        JsonObject fields = response.error() instanceof JsonObject error ? error : response.json();
        String message = messageIn(requireNonNullElse(response.error(), fields));
        if (message.isBlank()) {
            message = response.body();
        }
        String details = String.join(" ", message, fields.text("code"), fields.text("type"), fields.text("param"));
        int status = response.status();
        if (status == 200
                && fields.get("code") instanceof Number code
                && code.intValue() >= 400
                && code.intValue() < 600) {
            status = code.intValue();
        }
        return new ServerError(ErrorKind.of(status, details), message, details);
    }

    private static String messageIn(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(ServerError::messageIn).collect(Collectors.joining("; "));
        }
        if (!(value instanceof JsonObject error)) {
            return value instanceof String text ? text : "";
        }
        // OpenRouter passes on what the provider behind it said.
        if (error.get("metadata") instanceof JsonObject metadata && metadata.get("raw") instanceof String raw) {
            String inner = messageIn(ServerResponse.objectIn(raw));
            return error.text("message") + ": " + (inner.isBlank() ? raw : inner);
        }
        // Servers built on FastAPI list the fields that failed validation.
        if (error.has("msg") && error.has("loc")) {
            return String.join(".", error.items("loc", String.class)) + ": " + error.text("msg");
        }
        return Stream.of("message", "error", "detail")
                .map(key -> messageIn(error.get(key)))
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("");
    }

    boolean isAboutSchema() {
        return SCHEMA.matcher(details).find() && !details.contains(MODEL_BROKE_SCHEMA);
    }
}
