package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Keyword;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds the JSON schema of one turn's reply. A weak model says whatever a schema allows, so the schema allows only the
 * turn's own kinds, seqs and scores.
 */
public final class ReplySchema {
    // llama.cpp cannot build a grammar for a maxLength of 2,000 or more.
    private static final int GRAMMAR_PITCH_CHARS = 1_800;
    private static final int GRAMMAR_OTHER_CHARS = 900;
    private static final int GRAMMAR_MIN_CHARS = 20;
    private static final int MESSAGES_PER_TARGET = 3;
    private static final int SMALLEST_WHOLE_SCALE = 10;
    private static final int STEPS_OF_A_SMALL_SCALE = 20;

    private final ReplyRules rules;
    private final boolean forGrammar;

    private ReplySchema(ReplyRules rules, boolean forGrammar) {
        this.rules = rules;
        this.forGrammar = forGrammar;
    }

    /** A schema that hosted services and the agent CLIs take. */
    public static JsonObject portable(ReplyRules rules) {
        return new ReplySchema(rules, false).build();
    }

    /**
     * A stricter schema, for a server that decodes by grammar. It also bounds each body's length, and takes the targets
     * in order, so that the model can neither skip nor repeat one.
     */
    public static JsonObject forGrammar(ReplyRules rules) {
        return new ReplySchema(rules, true).build();
    }

    /** The longest body that {@link #forGrammar} allows. The prompt should say so, since the server just cuts it there. */
    public static int grammarBodyLimit(ReplyRules rules) {
        return rules.isSingle() ? GRAMMAR_PITCH_CHARS : GRAMMAR_OTHER_CHARS;
    }

    private JsonObject build() {
        JsonObject messages = type("array")
                .put("items", message(rules.targets()))
                .put("minItems", minMessages())
                .put("maxItems", maxMessages());
        if (forGrammar
                && rules.quantity() == ReplyRules.Quantity.ONE_FOR_EACH
                && rules.targets().size() > 1) {
            List<JsonObject> inOrder = rules.targets().stream()
                    .map(target -> message(List.of(target)))
                    .toList();
            // Inside anyOf, prefixItems wins over items in llama.cpp's converter.
            messages.put("anyOf", List.of(type("array").put("prefixItems", inOrder)));
        }
        return closedObject(new JsonObject().put("messages", messages));
    }

    private int minMessages() {
        return switch (rules.quantity()) {
            case ONE -> 1;
            case AT_MOST_ONE, ANY -> 0;
            case ONE_FOR_EACH -> rules.targets().size();
        };
    }

    private int maxMessages() {
        return switch (rules.quantity()) {
            case ONE, AT_MOST_ONE -> 1;
            case ANY -> rules.targets().size() * (forGrammar ? 1 : MESSAGES_PER_TARGET);
            case ONE_FOR_EACH -> rules.targets().size();
        };
    }

    /** The keys are in the order in which a model should think: the subject, then the reasons, then the judgement. */
    private JsonObject message(List<Long> targets) {
        return closedObject(new JsonObject()
                .put("kind", oneOfWords(rules.kinds()))
                .put("in_reply_to", target(targets))
                .put("body", body())
                .put("score", score())
                .put("vote", rules.needsVote() ? oneOfWords(List.of(Vote.values())) : type("null")));
    }

    private JsonObject target(List<Long> targets) {
        if (targets.isEmpty()) {
            return type("null");
        }
        JsonObject seq = type("integer").put("enum", targets);
        return rules.isSingle() ? new JsonObject().put("anyOf", List.of(seq, type("null"))) : seq;
    }

    private JsonObject body() {
        if (forGrammar) {
            return type("string").put("minLength", GRAMMAR_MIN_CHARS).put("maxLength", grammarBodyLimit(rules));
        }
        return type("string").put("minLength", 1);
    }

    private JsonObject score() {
        Threshold scale = rules.scale();
        if (scale == null) {
            return type("null");
        }
        Double top = Double.isFinite(scale.top()) ? scale.top() : null;
        if (!forGrammar) {
            return type("number").put("minimum", 0).put("maximum", top);
        }
        // A grammar enforces the range of an integer, but not that of a number.
        if (top != null && top < SMALLEST_WHOLE_SCALE) {
            return type("number").put("enum", stepsUpTo(top)).put("minimum", 0).put("maximum", top);
        }
        return type("integer").put("minimum", 0).put("maximum", top == null ? null : Math.floor(top));
    }

    private static List<Double> stepsUpTo(double top) {
        BigDecimal step = BigDecimal.valueOf(top).divide(BigDecimal.valueOf(STEPS_OF_A_SMALL_SCALE));
        return IntStream.rangeClosed(0, STEPS_OF_A_SMALL_SCALE)
                .mapToObj(steps -> step.multiply(BigDecimal.valueOf(steps)).doubleValue())
                .toList();
    }

    private static JsonObject oneOfWords(List<? extends Keyword> words) {
        return type("string").put("enum", words.stream().map(Keyword::word).toList());
    }

    private static JsonObject closedObject(JsonObject properties) {
        return type("object")
                .put("properties", properties)
                .put("required", List.copyOf(properties.keys()))
                .put("additionalProperties", false);
    }

    private static JsonObject type(String name) {
        return new JsonObject().put("type", name);
    }
}
