package dev.roomyx.debate.reply;

import static dev.roomyx.debate.reply.SchemaParts.anyOf;
import static dev.roomyx.debate.reply.SchemaParts.oneOfSeqs;
import static dev.roomyx.debate.reply.SchemaParts.oneOfWords;
import static dev.roomyx.debate.reply.SchemaParts.type;

import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the JSON schema of one turn's reply. A weak model says whatever a schema allows, so the schema allows only the
 * turn's own kinds, seqs and scores.
 */
final class ReplySchema {
    private static final int MESSAGES_PER_TARGET = 3;
    private static final int POINTS = 15;
    private static final int GRAMMAR_POINTS = 9;

    private final MessageRules rules;
    private final SchemaDialect dialect;
    private final boolean forGrammar;

    ReplySchema(MessageRules rules, SchemaDialect dialect) {
        this.rules = rules;
        this.dialect = dialect;
        this.forGrammar = dialect == SchemaDialect.GRAMMAR;
    }

    JsonObject build() {
        List<JsonObject> asides = asides();
        JsonObject asked = message(rules.targets());
        JsonObject item = forGrammar ? anyOf(asked, asides) : withAsides(asked);
        JsonObject messages = SchemaParts.array(item, minMessages(), maxMessages() + (asides.isEmpty() ? 0 : 1));
        if (forGrammar && minMessages() == maxMessages() && (minMessages() > 1 || !asides.isEmpty())) {
            // Inside anyOf, prefixItems wins over items in llama.cpp's converter.
            messages.put("anyOf", sequences(asked, asides));
        }
        return SchemaParts.reply(messages);
    }

    /** The messages that are asked for, in order, and the same followed by one aside. */
    private List<JsonObject> sequences(JsonObject asked, List<JsonObject> asides) {
        List<JsonObject> inOrder = rules.quantity() != MessageRules.Quantity.ONE_FOR_EACH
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

    /** A schema for each aside that the seat may send. */
    private List<JsonObject> asides() {
        SeatAsides offered = rules.asides();
        List<JsonObject> asides = new ArrayList<>();
        if (offered.invitesQuestion()) {
            asides.add(message(List.of(ReplyKind.QUESTION), type("null")));
        }
        if (!offered.ownPitches().isEmpty()) {
            asides.add(message(List.of(ReplyKind.WITHDRAW), oneOfSeqs(offered.ownPitches())));
        }
        return asides;
    }

    /** Widens the one shape of a message to take the asides, since not every service takes a choice of objects. */
    private JsonObject withAsides(JsonObject asked) {
        SeatAsides offered = rules.asides();
        if (!offered.allowed()) {
            return asked;
        }
        Set<ReplyKind> kinds = new LinkedHashSet<>(rules.kinds());
        kinds.add(ReplyKind.QUESTION);
        if (!offered.ownPitches().isEmpty()) {
            kinds.add(ReplyKind.WITHDRAW);
        }
        List<Long> seqs = Stream.concat(rules.targets().stream(), offered.ownPitches().stream())
                .distinct()
                .toList();
        return message(
                List.copyOf(kinds), seqs.isEmpty() ? type("null") : anyOf(oneOfSeqs(seqs), List.of(type("null"))));
    }

    private int minMessages() {
        return switch (rules.quantity()) {
            case ONE, SEVERAL, TEXT_AND_POINTS -> 1;
            case AT_MOST_ONE, ANY -> 0;
            case ONE_FOR_EACH -> rules.targets().size();
        };
    }

    private int maxMessages() {

        return switch (rules.quantity()) {
            case ONE, AT_MOST_ONE -> 1;
            case TEXT_AND_POINTS -> forGrammar ? 1 : POINTS;
            case SEVERAL -> forGrammar ? GRAMMAR_POINTS : POINTS;
            case ANY -> rules.targets().size() * (forGrammar ? 1 : MESSAGES_PER_TARGET);
            case ONE_FOR_EACH -> rules.targets().size();
        };
    }

    private JsonObject message(List<Long> targets) {
        if (!forGrammar) {
            return message(rules.kinds(), target(targets));
        }
        // A model that needs a grammar has enough to do with a whole text, and a grammar would cut one that came among
        // points.
        List<ReplyKind> kinds = rules.quantity() == MessageRules.Quantity.TEXT_AND_POINTS
                ? rules.kinds().subList(0, 1)
                : rules.kinds().stream().filter(kind -> kind != ReplyKind.AMEND).toList();
        return message(kinds, target(targets));
    }

    /** The keys are in the order in which a model should think: the subject, then the reasons, then the judgement. */
    private JsonObject message(List<ReplyKind> kinds, JsonObject target) {
        return SchemaParts.closedObject(new JsonObject()
                .put("kind", oneOfWords(kinds))
                .put("in_reply_to", target)
                .put("body", SchemaParts.body(dialect, rules.grammarBodyLimit()))
                .putAll(rules.form().fields(dialect)));
    }

    private JsonObject target(List<Long> targets) {
        if (targets.isEmpty()) {
            return type("null");
        }
        return rules.isSingle() ? anyOf(oneOfSeqs(targets), List.of(type("null"))) : oneOfSeqs(targets);
    }
}
