package dev.roomyx.debate;

import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.ReplyRules;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that a seat needs for a turn. It is made once, when the phase starts, so a retry sees what the first try saw.
 *
 * @param seen the log's last seq when the prompt was written
 * @param divide gives smaller turns that together do the work of this one, for a model whose context is too small. It gives
 *     none if the turn cannot be divided.
 */
public record PreparedTurn(
        TurnRequest request, long seen, TurnPrompt prompt, ReplyRules rules, Supplier<List<PreparedTurn>> divide) {

    /** A turn that cannot be divided. */
    public PreparedTurn(TurnRequest request, long seen, TurnPrompt prompt, ReplyRules rules) {
        this(request, seen, prompt, rules, List::of);
    }
}
