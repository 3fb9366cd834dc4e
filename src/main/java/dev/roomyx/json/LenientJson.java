package dev.roomyx.json;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Finds JSON in text that a language model wrote. It forgives what Jackson can forgive: comments, single quotes, keys
 * without quotes, trailing commas, raw line breaks in strings and unknown escapes.
 */
public final class LenientJson {
    /**
     * An object or array that was found.
     *
     * @param value a {@link JsonObject} or a {@link List}
     * @param start the index of its first character
     * @param end the index after its last character
     */
    public record Fragment(Object value, int start, int end) {}

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** How many characters may be read in vain, so that a text full of open brackets cannot take quadratic time. */
    private static final long MAX_WASTED_CHARS = 10_000_000;

    /** What a failed start is charged beyond the characters that it read. */
    private static final int CHARS_PER_FAILURE = 500;

    private LenientJson() {}

    /**
     * Returns the outermost objects and arrays in the text, in order. Where one is broken or cut short, the whole ones
     * inside it are returned instead.
     */
    public static List<Fragment> findAll(String text) {
        char[] chars = text.toCharArray();
        List<Fragment> found = new ArrayList<>();
        long wasted = 0;
        int start = 0;
        while (start < chars.length && wasted < MAX_WASTED_CHARS) {
            if (chars[start] != '{' && chars[start] != '[') {
                start++;
                continue;
            }
            try (JsonParser parser =
                    FACTORY.createParser(ObjectReadContext.empty(), chars, start, chars.length - start)) {
                Object value = readOrNull(parser);
                int length = (int) parser.currentLocation().getCharOffset();
                if (value == null) {
                    wasted += length + CHARS_PER_FAILURE;
                    start++;
                } else {
                    found.add(new Fragment(value, start, start + length));
                    start += length;
                }
            }
        }
        return found;
    }

    private static @Nullable Object readOrNull(JsonParser parser) {
        try {
            return Json.readValue(parser);
        } catch (JacksonException | InvalidJsonException notJson) {
            return null;
        }
    }
}
