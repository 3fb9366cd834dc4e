package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import java.util.List;
import java.util.stream.Stream;

/** The pieces from which the JSON schemas of replies are built. */
public final class SchemaParts {
    /** The longest body that a grammar allows in most turns. */
    public static final int GRAMMAR_BODY_CHARS = 900;

    // llama.cpp cannot build a grammar for a maxLength of 2,000 or more.
    static final int GRAMMAR_PITCH_CHARS = 1_800;
    static final int GRAMMAR_POINT_CHARS = 400;
    private static final int GRAMMAR_MIN_CHARS = 20;

    private SchemaParts() {}

    /** Returns the schema of a whole reply, given that of its array of messages. */
    public static JsonObject reply(JsonObject messages) {
        return closedObject(new JsonObject().put("messages", messages));
    }

    /** Returns the schema of an array with a bounded number of items. */
    public static JsonObject array(JsonObject item, int minItems, int maxItems) {
        return type("array").put("items", item).put("minItems", minItems).put("maxItems", maxItems);
    }

    /** Returns the schema of a message's body, whose length only a grammar bounds. */
    public static JsonObject body(SchemaDialect dialect, int grammarLimit) {
        if (dialect == SchemaDialect.GRAMMAR) {
            return type("string").put("minLength", GRAMMAR_MIN_CHARS).put("maxLength", grammarLimit);
        }
        return type("string").put("minLength", 1);
    }

    /** Returns a choice of schemas, or the first alone if there are no others. */
    public static JsonObject anyOf(JsonObject first, List<JsonObject> others) {
        return others.isEmpty()
                ? first
                : new JsonObject()
                        .put(
                                "anyOf",
                                Stream.concat(Stream.of(first), others.stream()).toList());
    }

    /** Returns the schema of one of these seqs. */
    public static JsonObject oneOfSeqs(List<Long> seqs) {
        return type("integer").put("enum", seqs);
    }

    /** Returns the schema of one of these words. */
    public static JsonObject oneOfWords(List<? extends Keyword> words) {
        return type("string").put("enum", words.stream().map(Keyword::word).toList());
    }

    /** Returns the schema of an object that has all these properties and no other. */
    public static JsonObject closedObject(JsonObject properties) {
        return type("object")
                .put("properties", properties)
                .put("required", List.copyOf(properties.keys()))
                .put("additionalProperties", false);
    }

    /** Returns the schema of any value of a JSON type. */
    public static JsonObject type(String name) {
        return new JsonObject().put("type", name);
    }
}
