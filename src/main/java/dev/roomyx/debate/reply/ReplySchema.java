package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Severity;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Keyword;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    private static final int POINTS = 15;
    private static final int GRAMMAR_POINTS = 9;
    private static final int GRAMMAR_POINT_CHARS = 400;
    private static final int FINDINGS = 30;
    private static final int GRAMMAR_FINDINGS = 5;
    private static final int GRAMMAR_QUOTE_CHARS = 200;
    private static final int GRAMMAR_LAST_LINE = 9_999_999;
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
        if (rules.brief() != null) {
            return GRAMMAR_POINT_CHARS;
        }
        return rules.isSingle() ? GRAMMAR_PITCH_CHARS : GRAMMAR_OTHER_CHARS;
    }

    /** The most findings that one reply may hold, in the schema {@link #forGrammar} or in the {@link #portable} one. */
    public static int findingLimit(boolean forGrammar) {
        return forGrammar ? GRAMMAR_FINDINGS : FINDINGS;
    }

    private JsonObject build() {
        List<JsonObject> asides = asides();
        JsonObject asked = rules.review() instanceof ReviewTask.Find task ? finding(task) : message(rules.targets());
        JsonObject messages = type("array")
                .put("items", forGrammar ? anyOf(asked, asides) : withAsides(asked))
                .put("minItems", minMessages())
                .put("maxItems", maxMessages() + (asides.isEmpty() ? 0 : 1));
        if (forGrammar && minMessages() == maxMessages() && (minMessages() > 1 || !asides.isEmpty())) {
            // Inside anyOf, prefixItems wins over items in llama.cpp's converter.
            messages.put("anyOf", sequences(asked, asides));
        }
        return closedObject(new JsonObject().put("messages", messages));
    }

    /** The messages that are asked for, in order, and the same followed by one aside. */
    private List<JsonObject> sequences(JsonObject asked, List<JsonObject> asides) {
        List<JsonObject> inOrder = rules.isSingle()
                ? List.of(asked)
                : rules.targets().stream()
                        .map(target -> message(List.of(target)))
                        .toList();
        List<JsonObject> sequences = new ArrayList<>(List.of(type("array").put("prefixItems", inOrder)));
        if (!asides.isEmpty()) {
            List<JsonObject> longer = new ArrayList<>(inOrder);
            longer.add(anyOf(asides.get(0), asides.subList(1, asides.size())));
            sequences.add(type("array").put("prefixItems", longer));
        }
        return sequences;
    }

    private static JsonObject anyOf(JsonObject first, List<JsonObject> others) {
        return others.isEmpty()
                ? first
                : new JsonObject()
                        .put(
                                "anyOf",
                                Stream.concat(Stream.of(first), others.stream()).toList());
    }

    /** A schema for each aside that the seat may send. */
    private List<JsonObject> asides() {
        ReplyRules.Asides allowed = rules.asides();
        List<JsonObject> asides = new ArrayList<>();
        if (allowed != null) {
            if (allowed.invitesQuestion()) {
                asides.add(message(List.of(ReplyKind.QUESTION), type("null")));
            }
            if (!allowed.ownPitches().isEmpty()) {
                asides.add(message(List.of(ReplyKind.WITHDRAW), oneOfSeqs(allowed.ownPitches())));
            }
        }
        return asides;
    }

    /** Widens the one shape of a message to take the asides, since not every service takes a choice of objects. */
    private JsonObject withAsides(JsonObject asked) {
        ReplyRules.Asides allowed = rules.asides();
        if (allowed == null) {
            return asked;
        }
        Set<ReplyKind> kinds = new LinkedHashSet<>(rules.kinds());
        kinds.add(ReplyKind.QUESTION);
        if (!allowed.ownPitches().isEmpty()) {
            kinds.add(ReplyKind.WITHDRAW);
        }
        List<Long> seqs = Stream.concat(rules.targets().stream(), allowed.ownPitches().stream())
                .distinct()
                .toList();
        return message(
                List.copyOf(kinds), seqs.isEmpty() ? type("null") : anyOf(oneOfSeqs(seqs), List.of(type("null"))));
    }

    private int minMessages() {
        return switch (rules.quantity()) {
            case ONE, SEVERAL -> 1;
            case AT_MOST_ONE, ANY -> 0;
            case ONE_FOR_EACH -> rules.targets().size();
        };
    }

    private int maxMessages() {
        if (rules.review() instanceof ReviewTask.Find) {
            return findingLimit(forGrammar);
        }
        return switch (rules.quantity()) {
            case ONE, AT_MOST_ONE -> 1;
            case SEVERAL -> forGrammar ? GRAMMAR_POINTS : POINTS;
            case ANY -> rules.targets().size() * (forGrammar ? 1 : MESSAGES_PER_TARGET);
            case ONE_FOR_EACH -> rules.targets().size();
        };
    }

    private JsonObject message(List<Long> targets) {
        return message(rules.kinds(), target(targets));
    }

    /** The keys are in the order in which a model should think: the subject, then the reasons, then the judgement. */
    private JsonObject message(List<ReplyKind> kinds, JsonObject target) {
        if (rules.review() instanceof ReviewTask.Verify task) {
            return verification(target, task);
        }
        return closedObject(new JsonObject()
                .put("kind", oneOfWords(kinds))
                .put("in_reply_to", target)
                .put("body", body())
                .put("score", score())
                .put("vote", rules.needsVote() ? oneOfWords(List.of(Vote.values())) : type("null")));
    }

    /** The quote comes before the body, so that a model reasons from code that it has copied. */
    private JsonObject finding(ReviewTask.Find task) {
        return closedObject(new JsonObject()
                .put("kind", oneOfWords(rules.kinds()))
                .put("path", type("string").put("enum", forGrammar ? task.paths() : null))
                .put("line", type("integer").put("minimum", 1).put("maximum", forGrammar ? GRAMMAR_LAST_LINE : null))
                .put(
                        "quote",
                        type("string").put("minLength", 1).put("maxLength", forGrammar ? GRAMMAR_QUOTE_CHARS : null))
                .put("body", body())
                .put("severity", oneOfWords(List.of(Severity.values()))));
    }

    private JsonObject verification(JsonObject target, ReviewTask.Verify task) {
        return closedObject(new JsonObject()
                .put("kind", oneOfWords(rules.kinds()))
                .put("in_reply_to", target)
                .put("body", body())
                .put("vote", oneOfWords(List.of(Vote.YES, Vote.NO)))
                .put("duplicate_of", anyOf(type("null"), List.of(oneOfSeqs(task.shown())))));
    }

    private JsonObject target(List<Long> targets) {
        if (targets.isEmpty()) {
            return type("null");
        }
        return rules.isSingle() ? anyOf(oneOfSeqs(targets), List.of(type("null"))) : oneOfSeqs(targets);
    }

    private static JsonObject oneOfSeqs(List<Long> seqs) {
        return type("integer").put("enum", seqs);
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
