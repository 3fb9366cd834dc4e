package dev.roomyx.config;

import dev.roomyx.install.ConfigFile;
import dev.roomyx.install.Machine;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The beans that every profile gets. The services are plain classes, which one-shot commands construct for themselves. A
 * caller that has made one already, as a program that embeds roomyx has, hands it to {@link ProfileLauncher#bean}.
 */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(RoomyxProperties.class)
class SharedServicesConfiguration {
    @Bean
    @ConditionalOnMissingBean
    CommandEnvironment commandEnvironment() {
        return CommandEnvironment.ofThisProcess();
    }

    /** In the machine's time zone, which schedules and the terminal UI go by. */
    @Bean
    @ConditionalOnMissingBean
    Clock clock(CommandEnvironment environment) {
        return environment.clock().withZone(ZoneId.systemDefault());
    }

    @Bean
    @ConditionalOnMissingBean
    Machine machine(CommandEnvironment environment) {
        return environment.machine();
    }

    @Bean
    @ConditionalOnMissingBean
    Workspace workspace(CommandEnvironment environment, RoomyxProperties properties) {
        Path registry = properties.registry();
        return environment.workspace(registry == null ? null : environment.resolve(registry.toString()));
    }

    @Bean
    RoomLogService roomLogService(Workspace workspace) {
        return workspace.logs();
    }

    @Bean
    RegistryService registryService(Workspace workspace) {
        return workspace.registry();
    }

    @Bean
    @ConditionalOnMissingBean
    SkillSyncService skillSyncService(CommandEnvironment environment, RoomyxProperties properties, Clock clock) {
        Path config = properties.config();
        Path file = config == null ? environment.project().config() : environment.resolve(config.toString());
        return new SkillSyncService(new ConfigFile(file), clock);
    }

    @Bean
    @ConditionalOnMissingBean
    RoomService roomService(Workspace workspace) {
        return new RoomService(workspace);
    }
}
