package dev.roomyx.debate.reply;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import java.util.List;

/** Gathers an agent's replies to one turn, and decides what it is asked next. */
public interface TurnReplies {

    /** The fault of a reply that reached the model's limit. */
    String CUT_OFF = "it was cut off at the length limit, so it must be shorter";

    /** How much of a reply that could not be used is shown to its agent again. */
    int MAX_QUOTED_REPLY_CHARS = 1_500;

    /** What follows a reply. */
    sealed interface Next {}

    /** The turn is done. */
    record Done() implements Next {}

    /** The agent is called again. That call starts afresh, so the prompt is whole. */
    record AskAgain(TurnPrompt prompt, ReplyRules rules) implements Next {}

    /** The turn has failed, although the messages so far are kept. */
    record GiveUp(String reason) implements Next {}

    /** Takes in a completed call. */
    Next add(TurnResult result);

    /** Returns the messages that are kept so far. */
    List<SeatMessage> messages();

    /** Words the failure of an agent whose correction brought nothing. */
    static GiveUp invalidTwice(String fault, String reply) {
        String start = reply.isBlank() ? "" : "It began: " + SafeText.excerpt(SecretScanner.maskCertain(reply), 120);
        return new GiveUp("its reply was invalid twice: " + fault + ". " + start);
    }
}
