package dev.roomyx.debate;

import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.ReplyRules;

/**
 * All that a seat needs for a turn. It is made once, when the phase starts, so a retry sees what the first try saw.
 *
 * @param seen the log's last seq when the prompt was written
 */
public record PreparedTurn(TurnRequest request, long seen, TurnPrompt prompt, ReplyRules rules) {}
