package dev.roomyx.mcp;

import dev.roomyx.error.RoomyxException;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Reports a server as down while a read that its tools depend on fails. */
public record ToolsHealthIndicator(Runnable read) implements HealthIndicator {
    @Override
    public Health health() {
        try {
            read.run();
            return Health.up().build();
        } catch (RoomyxException e) {
            return Health.down().withDetail("reason", e.getMessage()).build();
        }
    }
}
