package dev.roomyx.report;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.log.TurnCounter;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one seat's turns have cost, by the log. */
public record TokenUse(String seat, String agent, long turns, long tokens) {

    /** One for each seat and agent, in the order of their first turns. */
    public static List<TokenUse> of(LogSnapshot log) {
        Map<List<String>, TokenUse> uses = new LinkedHashMap<>();
        TurnCounter counter = new TurnCounter();
        for (Message message : log.after(0)) {
            if (counter.placeOf(message) == 1) {
                Turn turn = requireNonNull(message.turn());
                uses.merge(
                        List.of(turn.seat(), turn.agent()),
                        new TokenUse(turn.seat(), turn.agent(), 1, turn.tokens()),
                        (sum, more) -> new TokenUse(sum.seat, sum.agent, sum.turns + 1, sum.tokens + more.tokens));
            }
        }
        return List.copyOf(uses.values());
    }

    public static String table(List<TokenUse> uses) {
        return DisplayWidth.table(Stream.concat(
                        Stream.of(List.of("SEAT", "AGENT", "TURNS", "TOKENS")),
                        uses.stream()
                                .map(use -> List.of(
                                        SafeText.line(use.seat),
                                        SafeText.line(use.agent),
                                        Long.toString(use.turns),
                                        Long.toString(use.tokens))))
                .toList());
    }
}
