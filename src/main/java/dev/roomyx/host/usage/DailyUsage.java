package dev.roomyx.host.usage;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * What one agent, or one room, has used on one day.
 *
 * @param subject the agent's name or the room's id
 * @param costUsd the cost of the turns whose cost is known, or {@code null} if that of none is
 */
public record DailyUsage(
        String day,
        String dispatcher,
        @JsonProperty("agent") String subject,
        long turns,
        long inputTokens,
        long outputTokens,
        @Nullable Double costUsd) {}
