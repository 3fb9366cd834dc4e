package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;

/** What each message of a turn with {@link MessageRules} holds. A format implements it to ask for fields of its own. */
@FunctionalInterface
public interface MessageForm {
    /**
     * Turns what a model wrote into a valid message.
     *
     * @throws RoomyxException with words that the model can act on
     */
    SeatMessage check(MessageChecker message);

    /** Returns the schemas of the fields that follow the body, by their keys. */
    default JsonObject fields(SchemaDialect dialect) {
        return new JsonObject().put("score", SchemaParts.type("null")).put("vote", SchemaParts.type("null"));
    }

    /** Whether each message is a score or a vote, whose body is only the reason for it. */
    default boolean isBallot() {
        return false;
    }

    /** Whether an empty reply ends the turn. */
    default boolean allowsPass() {
        return true;
    }

    /** Whether a body only repeats what the seat has sent before, so that it counts as a pass. */
    default boolean isRepeat(String body) {
        return false;
    }
}
