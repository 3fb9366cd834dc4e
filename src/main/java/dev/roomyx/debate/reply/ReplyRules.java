package dev.roomyx.debate.reply;

import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a seat may reply in one turn. The schema tells the model these rules, and {@link ReplyReader} enforces them, since no
 * model is trusted to keep to a schema.
 *
 * <p>Most turns use {@link MessageRules}. A format implements this interface for a turn whose reply is read or gathered in
 * another way.
 */
public interface ReplyRules {
    /** Returns the JSON schema of the whole reply. */
    JsonObject schema(SchemaDialect dialect);

    /** Returns the longest body that a grammar allows. The prompt should say so, since the server just cuts it there. */
    int grammarBodyLimit();

    /**
     * Finds the messages in a text that {@link ReplyReader} has let through, and checks them. It never throws.
     *
     * @param strict whether any message that has to be left out is a fault
     */
    CheckedReply check(String text, boolean strict);

    /**
     * Starts to gather an agent's replies to a turn with these rules.
     *
     * @param dialect tells the schema that the agent takes, which a call can change
     */
    TurnReplies gatherReplies(TurnPrompt prompt, Supplier<SchemaDialect> dialect);

    /** Whether the turn takes any number of messages, so that nothing shows whether a reply has them all. */
    boolean isOpenEnded();

    /**
     * Returns what the log records as missed by a turn that ended with these messages.
     *
     * @param failed whether the seat failed before it had finished
     */
    List<Long> missed(List<SeatMessage> messages, boolean failed);
}
