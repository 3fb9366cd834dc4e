package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import java.util.ArrayList;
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

    /**
     * Returns the schema of a reply that also takes messages of another kind. Not every service takes a choice of objects, so the one
     * shape of a message gains that kind's fields, and all but its kind and body may be null.
     */
    public static JsonObject alsoTaking(JsonObject reply, ReplyKind kind, JsonObject fields, int maxOfKind) {
        JsonObject messages = reply.object("properties").object("messages");
        JsonObject own = messages.object("items").object("properties");
        JsonObject all = new JsonObject().putAll(own);
        fields.keys().stream().filter(key -> !own.has(key)).forEach(key -> all.put(key, fields.get(key)));
        JsonObject widened = new JsonObject();
        for (String key : all.keys()) {
            widened.put(key, key.equals("body") ? all.object(key) : nullable(all.object(key)));
        }
        List<String> kinds = new ArrayList<>(own.object("kind").strings("enum"));
        kinds.add(kind.word());
        widened.put("kind", type("string").put("enum", kinds));
        return reply(array(
                closedObject(widened),
                (int) Math.min(1, messages.integer("minItems", 0)),
                (int) messages.integer("maxItems", 0) + maxOfKind));
    }

    /** Returns a schema that also takes null. A choice of schemas is taken to have that already. */
    public static JsonObject nullable(JsonObject schema) {
        return schema.has("anyOf") || schema.text("type").equals("null")
                ? schema
                : anyOf(schema, List.of(type("null")));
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
