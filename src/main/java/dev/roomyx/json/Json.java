package dev.roomyx.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.text.Numbers;
import dev.roomyx.text.Utf8;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * Reads and writes JSON as {@link JsonObject}s, lists, strings, numbers and booleans. Output is laid out as
 * JavaScript's {@code JSON.stringify} does it, because the npm package shares our files.
 */
public final class Json {

    private static final int MAX_DEPTH = 64;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .build();

    private Json() {}

    /**
     * Parses text that is exactly one JSON value.
     *
     * @throws InvalidJsonException if it is not, or is nested more than 64 levels deep
     */
    public static @Nullable Object parse(String text) {
        return parse(CharBuffer.wrap(text.toCharArray()));
    }

    /** Like {@link #parse(String)}, and refuses any value but an object. */
    public static JsonObject parseObject(String text) {
        return JsonObject.from(parse(text));
    }

    /** Like {@link #parse(ByteBuffer)}, and refuses any value but an object. */
    public static JsonObject parseObject(ByteBuffer utf8) {
        return JsonObject.from(parse(utf8));
    }

    /** Parses strict UTF-8, with or without a byte order mark. */
    public static @Nullable Object parse(ByteBuffer utf8) {
        try {
            return parse(Utf8.decode(utf8));
        } catch (CharacterCodingException e) {
            throw new InvalidJsonException("it is not UTF-8", true);
        }
    }

    private static @Nullable Object parse(CharBuffer text) {
        try (JsonParser parser =
                FACTORY.createParser(ObjectReadContext.empty(), text.array(), text.position(), text.remaining())) {
            Object value = readValue(parser);
            if (parser.nextToken() != null) {
                throw new InvalidJsonException(
                        "more text follows the JSON value" + place(parser.currentTokenLocation(), text), true);
            }
            return value;
        } catch (JacksonException e) {
            throw new InvalidJsonException(
                    "it is not valid JSON (" + diagnosis(e) + place(e.getLocation(), text) + ")", true);
        }
    }

    /** Reads the parser's next value, and leaves what follows it unread. */
    static @Nullable Object readValue(JsonParser parser) {
        return read(parser, parser.nextToken(), 1);
    }

    private static @Nullable Object read(JsonParser parser, @Nullable JsonToken token, int depth) {
        if (token == null) {
            throw new InvalidJsonException("it is empty", true);
        }
        if (token.isStructStart() && depth > MAX_DEPTH) {
            throw new InvalidJsonException("its JSON is nested deeper than the limit of " + MAX_DEPTH);
        }
        return switch (token) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    members.put(name, read(parser, parser.nextToken(), depth + 1));
                }
                yield new JsonObject(members);
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    items.add(read(parser, next, depth + 1));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    /**
     * Returns what Jackson says is wrong, in a form for users. It leaves out the advice to programmers, and the word
     * that Jackson quotes, which may be a secret that lacks its quotes.
     */
    public static String diagnosis(JacksonException failure) {
        return failure.getOriginalMessage()
                .split(": | \\(for | \\(start marker| in [A-Z_]+$|\n", 2)[0]
                .replaceFirst("^Unrecognized token .*", "A word has no quotes");
    }

    /**
     * Returns where in a text a fault is, as in {@code ", on line 2, column 7"}, or nothing if that is unknown. For a text of one line
     * it gives only the column, since the caller may know which line of a file that is.
     */
    public static String place(@Nullable TokenStreamLocation location, CharSequence text) {
        if (location == null || location.getColumnNr() < 1) {
            return "";
        }
        if (location.getLineNr() <= 1 && text.toString().stripTrailing().indexOf('\n') < 0) {
            return ", at column " + location.getColumnNr();
        }
        return ", on line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    /** Writes a string, number, boolean, {@link ToJson} or {@link Iterable} of these as UTF-8, on one line. */
    public static byte[] toBytes(Object value) {
        return write(value, ObjectWriteContext.empty());
    }

    /** Like {@link #toBytes}, as a string. */
    public static String compact(Object value) {
        return new String(toBytes(value), UTF_8);
    }

    /** Indents by two spaces, with no final line feed. */
    public static String pretty(Object value) {
        return new String(write(value, new Indented()), UTF_8);
    }

    private static byte[] write(Object value, ObjectWriteContext context) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator generator = FACTORY.createGenerator(context, bytes)) {
            write(generator, value);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonGenerator out, @Nullable Object value) {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Double number) {
            out.writeNumber(Numbers.plain(number));
        } else if (value instanceof Number number) {
            out.writeNumber(number.toString());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Iterable<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(out, item);
            }
            out.writeEndArray();
        } else {
            out.writeStartObject();
            for (Map.Entry<String, @Nullable Object> member :
                    ((ToJson) value).toJson().members().entrySet()) {
                write(out.writeName(member.getKey()), member.getValue());
            }
            out.writeEndObject();
        }
    }

    private static final class Indented extends ObjectWriteContext.Base {

        @Override
        public PrettyPrinter getPrettyPrinter() {
            return new Indentation();
        }
    }
}
