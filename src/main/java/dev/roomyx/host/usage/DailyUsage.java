package dev.roomyx.host.usage;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * What one agent, or one room, has used on one day.
 *
 * @param subject the agent's name or the room's id
 * @param costUsd the cost of the turns whose cost is known, or {@code null} if that of none is
 */
public record DailyUsage(
        String dispatcher,
        String day,
        String subject,
        long turns,
        long inputTokens,
        long outputTokens,
        @Nullable Double costUsd)
        implements ToJson {
    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("day", day)
                .put("dispatcher", dispatcher)
                .put("agent", subject)
                .put("turns", turns)
                .put("input_tokens", inputTokens)
                .put("output_tokens", outputTokens)
                .putNullable("cost_usd", costUsd);
    }
}
