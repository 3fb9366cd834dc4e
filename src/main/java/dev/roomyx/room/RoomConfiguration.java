package dev.roomyx.room;

import static java.util.Objects.requireNonNull;

import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpEndpoint;
import dev.roomyx.mcp.McpHttpServer;
import dev.roomyx.mcp.McpRoutes;
import dev.roomyx.mcp.Toolbox;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.query.RoomReader;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The beans of the {@code room} profile. {@link RoomServer} supplies the room's reader and inbox. */
@Configuration(proxyBeanMethods = false)
@Profile("room")
class RoomConfiguration {
    @Bean
    Toolbox toolbox(
            RoomReader room, RoomInbox inbox, LongPollLimiter waiting, HttpOptions options, MeterRegistry meters) {
        OwnerTools ownerTools = new OwnerTools(inbox);
        return new Toolbox(
                List.of(new RoomTools(room, inbox::seats, waiting), ownerTools),
                List.of(ownerTools),
                options.toolNames(),
                McpHttpServer.toolTimer(meters));
    }

    @Bean
    McpRoutes routes(Toolbox toolbox, HttpOptions options) {
        return McpRoutes.only(new McpEndpoint("roomyx", toolbox), options);
    }

    @Bean
    HealthIndicator toolsHealthIndicator(Toolbox toolbox) {
        return () -> (toolbox.answers("room.get_state") ? Health.up() : Health.down()).build();
    }

    @Bean
    MeterBinder roomGauges(RoomReader room, OwnerInbox inbox) {
        return meters -> {
            Gauge.builder(
                            "roomyx.messages",
                            () -> requireNonNull(room.status().counts()).messages())
                    .description("Messages in the log")
                    .register(meters);
            Gauge.builder("roomyx.commands.pending", () -> inbox.pending().size())
                    .description("Owner commands that are not acknowledged")
                    .register(meters);
        };
    }
}
