package dev.roomyx.room;

import static java.util.Objects.requireNonNull;

import dev.roomyx.config.ForegroundTask;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.ToolsHealthIndicator;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.nio.file.Path;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.web.server.ConfigurableWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The beans of the {@code room} profile, which serves one room over MCP. */
@Configuration(proxyBeanMethods = false)
@Profile("room")
@EnableConfigurationProperties(RoomProperties.class)
class RoomConfiguration {
    @Bean
    @ConditionalOnMissingBean
    ServedRoom servedRoom(RoomProperties properties, RoomService rooms, CommandEnvironment environment) {
        Path log = properties.log();
        if (log == null) {
            throw new RoomyxException("The room profile needs --log=<file>, the room log to serve.");
        }
        return ServedRoom.reserve(rooms, environment.open(rooms, environment.resolve(log.toString())));
    }

    @Bean
    RoomTools roomTools(ServedRoom served, LongPollLimiter waitingCalls) {
        return new RoomTools(served.room(), waitingCalls);
    }

    @Bean
    OwnerTools ownerTools(ServedRoom served) {
        return new OwnerTools(new OwnerSteering(served.room()));
    }

    @Bean
    RoomRegistration roomRegistration(ServedRoom served, ServerPorts ports, HttpOptions options) {
        return new RoomRegistration(served, ports, options);
    }

    @Bean
    WebServerFactoryCustomizer<ConfigurableWebServerFactory> projectsDefaultPort(
            ServerProperties server, CommandEnvironment environment) {
        return factory -> {
            if (server.getPort() == null) {
                factory.setPort(environment.project().defaultPort());
            }
        };
    }

    @Bean
    HealthIndicator toolsHealthIndicator(ServedRoom served) {
        return new ToolsHealthIndicator(served.room()::status);
    }

    @Bean
    MeterBinder roomGauges(ServedRoom served) {
        Room room = served.room();
        return meters -> {
            Gauge.builder(
                            "roomyx.messages",
                            () -> requireNonNull(room.status().counts()).messages())
                    .description("Messages in the log")
                    .register(meters);
            Gauge.builder("roomyx.commands.pending", () -> room.pending().size())
                    .description("Owner commands that are not acknowledged")
                    .register(meters);
        };
    }

    @Bean
    ForegroundTask announceRoom(ServedRoom served, ServerPorts ports, CommandEnvironment environment) {
        return () -> RoomAnnouncement.print(environment, served.room().log().path(), ports.mcpUrl(), served.id());
    }
}
