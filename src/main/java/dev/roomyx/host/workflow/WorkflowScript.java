package dev.roomyx.host.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A workflow's source, with the name that its opening gives.
 *
 * @param body the source as the body of a function, with every line where it was
 */
record WorkflowScript(String name, String description, String body) {
    static final int LIMIT_MIB = 1;

    /**
     * White space and comments, and then the declaration up to its brace. Group 1 is the word that a function's body
     * cannot have.
     */
    private static final Pattern OPENING =
            Pattern.compile("(?s)(?:\\s++|//[^\\n]*+|/\\*.*?\\*/)*+(export)\\s+const\\s+meta\\s*=\\s*(?=\\{)");

    private static final JsonMapper LITERALS = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();
    private static final String EXPECTED =
            "A script must open with a literal: export const meta = {name: '...', description: '...'}";

    /**
     * Reads the {@code export const meta = ...} with which a script opens, without running anything.
     *
     * @throws RoomyxException if the script is too large, or its opening is missing or no plain literal
     */
    static WorkflowScript parse(String source) {
        if (source.getBytes(UTF_8).length > LIMIT_MIB << 20) {
            throw new RoomyxException("The script is past the limit of " + LIMIT_MIB + " MiB.");
        }
        Matcher opening = OPENING.matcher(source);
        if (!opening.lookingAt()) {
            throw new RoomyxException(EXPECTED);
        }
        try (JsonParser parser = LITERALS.createParser(source.substring(opening.end()))) {
            JsonNode meta = parser.readValueAsTree();
            if (meta.path("name").stringValue("").isBlank()
                    || !meta.path("description").isString()) {
                throw new RoomyxException(EXPECTED);
            }
            return new WorkflowScript(
                    meta.path("name").stringValue(""),
                    meta.path("description").stringValue(""),
                    source.substring(0, opening.start(1)) + source.substring(opening.end(1)));
        } catch (JacksonException e) {
            throw new RoomyxException(EXPECTED + " (" + Json.diagnosis(e) + ")", e);
        }
    }
}
