package dev.roomyx.management;

import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpEndpoint;
import dev.roomyx.mcp.McpHttpServer;
import dev.roomyx.mcp.McpRoutes;
import dev.roomyx.mcp.Toolbox;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The beans of the {@code management} profile over HTTP. */
@Configuration(proxyBeanMethods = false)
@Profile("management")
class ManagementConfiguration {
    @Bean
    Toolbox toolbox(ManagementServer server, LongPollLimiter waiting, HttpOptions options, MeterRegistry meters) {
        return server.toolbox(waiting, options.toolNames(), McpHttpServer.toolTimer(meters));
    }

    @Bean
    McpRoutes routes(Toolbox toolbox, HttpOptions options) {
        return McpRoutes.only(new McpEndpoint(ManagementServer.NAME, toolbox), options);
    }

    @Bean
    HealthIndicator toolsHealthIndicator(Toolbox toolbox) {
        return () -> (toolbox.answers("roomyx.rooms.list") ? Health.up() : Health.down()).build();
    }
}
