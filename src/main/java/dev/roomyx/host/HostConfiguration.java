package dev.roomyx.host;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpHttpServer;
import dev.roomyx.mcp.McpRoutes;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.EnumSet;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The beans of the {@code host} profile. */
@Configuration(proxyBeanMethods = false)
@Profile("host")
class HostConfiguration {
    @Bean
    McpRoutes routes(Host host, LongPollLimiter waiting, MeterRegistry meters) {
        return new RoleToolRoutes(host, waiting, McpHttpServer.toolTimer(meters));
    }

    @Bean
    HealthIndicator toolsHealthIndicator(Host host) {
        return () -> {
            try {
                host.status();
                return Health.up().build();
            } catch (RoomyxException storeFailure) {
                return Health.down().build();
            }
        };
    }

    @Bean
    MeterBinder hostGauges(Host host) {
        return meters -> {
            Gauge.builder(
                            "roomyx.host.inputs.pending",
                            () -> host.config().dispatchers().keySet().stream()
                                    .flatMap(id -> host.services().inbox().countPendingUnder(id).values().stream())
                                    .mapToLong(Long::longValue)
                                    .sum())
                    .register(meters);
            Gauge.builder(
                            "roomyx.host.inputs.parked",
                            () -> host.config().dispatchers().keySet().stream()
                                    .mapToInt(id -> host.services()
                                            .inbox()
                                            .parkedUnder(id)
                                            .size())
                                    .sum())
                    .register(meters);
            for (AgentState state : EnumSet.complementOf(EnumSet.of(AgentState.CLOSED))) {
                Gauge.builder(
                                "roomyx.host.agents",
                                () -> host.openAgents()
                                        .filter(agent -> agent.state() == state)
                                        .count())
                        .tag("state", state.word())
                        .register(meters);
            }
        };
    }
}
