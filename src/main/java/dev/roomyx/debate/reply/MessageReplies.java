package dev.roomyx.debate.reply;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gathers the replies to a turn with {@link MessageRules}. It keeps every valid message, and asks again for what is missing. */
final class MessageReplies implements TurnReplies {

    private final TurnPrompt firstPrompt;
    private final List<SeatMessage> messages = new ArrayList<>();

    /** What was whole in a reply that was cut off. It stands only if the next reply brings nothing. */
    private List<SeatMessage> salvaged = List.of();

    private MessageRules rules;
    private boolean corrected;

    MessageReplies(TurnPrompt prompt, MessageRules rules) {
        this.firstPrompt = prompt;
        this.rules = rules;
    }

    @Override
    public Next add(TurnResult result) {
        CheckedReply reply = new ReplyReader(rules).read(result.text());
        boolean cutOff = result.problem() == TurnResult.Problem.CUT_OFF;
        if (cutOff && rules.isOpenEnded() && !corrected) {
            salvaged = reply.messages();
            return correct(CUT_OFF, result.text());
        }
        messages.addAll(reply.messages());
        if (reply.fault() == null) {
            return new Done();
        }
        String fault = cutOff ? CUT_OFF : reply.fault();
        if (corrected && reply.messages().isEmpty()) {
            return TurnReplies.invalidTwice(fault, result.text());
        }
        return correct(fault, result.text());
    }

    /** Gives the turn again: narrowed to what is missing, with what was wrong. */
    private AskAgain correct(String fault, String faultyReply) {
        corrected = true;
        List<Long> missing = rules.missingFrom(messages);
        TurnPrompt prompt = firstPrompt;
        if (!missing.isEmpty()) {
            rules = rules.narrowedTo(missing);
            prompt = prompt.narrowedTo(missing);
        }
        String quoted = messages.isEmpty() ? SafeText.excerpt(faultyReply, MAX_QUOTED_REPLY_CHARS) : "";
        String correction = PromptTemplates.fill(
                "correction", Map.of("fault", fault, "reply", quoted, "partial", !messages.isEmpty()));
        return new AskAgain(prompt.followedBy(correction), rules);
    }

    @Override
    public List<SeatMessage> messages() {
        return messages.isEmpty() ? salvaged : List.copyOf(messages);
    }
}
