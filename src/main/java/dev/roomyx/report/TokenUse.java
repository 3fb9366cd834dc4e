package dev.roomyx.report;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.log.TurnCounter;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many turns one agent has taken in one seat, and the model tokens that they used, as the log records them. */
public record TokenUse(String seat, String agent, long turns, long tokens, boolean hasUnknownTokens) {

    /** Sums the log's turns for each pair of seat and agent, in the order of their first turns. */
    public static List<TokenUse> of(LogSnapshot log) {
        Map<List<String>, TokenUse> uses = new LinkedHashMap<>();
        TurnCounter counter = new TurnCounter();
        for (Message message : log.after(0)) {
            // A turn may write several messages, and is counted at its first.
            if (counter.placeOf(message) == 1) {
                Turn turn = requireNonNull(message.turn());
                uses.merge(
                        List.of(turn.seat(), turn.agent()),
                        new TokenUse(turn.seat(), turn.agent(), 1, turn.tokens(), turn.hasUnknownTokens()),
                        (sum, more) -> new TokenUse(
                                sum.seat,
                                sum.agent,
                                sum.turns + 1,
                                sum.tokens + more.tokens,
                                sum.hasUnknownTokens || more.hasUnknownTokens));
            }
        }
        return List.copyOf(uses.values());
    }

    /** The number of tokens, as far as the agent has reported them. */
    public String describeTokens() {
        if (!hasUnknownTokens) {
            return Long.toString(tokens);
        }
        return tokens == 0 ? "unknown" : "at least " + tokens;
    }

    /** Formats the sums as a text table with a heading. */
    public static String table(List<TokenUse> uses) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("SEAT", "AGENT", "TURNS", "TOKENS"));
        for (TokenUse use : uses) {
            rows.add(List.of(
                    SafeText.line(use.seat), SafeText.line(use.agent), Long.toString(use.turns), use.describeTokens()));
        }
        return DisplayWidth.table(rows);
    }
}
