package dev.roomyx.client;

import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The beans of the {@code client} profile, which shows a room in the terminal. */
@Configuration(proxyBeanMethods = false)
@Profile("client")
@EnableConfigurationProperties(ClientProperties.class)
class ClientConfiguration {
    @Bean
    TerminalClient terminalClient(ClientProperties properties, RoomService rooms, CommandEnvironment environment) {
        return new TerminalClient(properties, rooms, environment);
    }
}
