package dev.roomyx.host;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.config.ForegroundTask;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.config.HostTimeLimits;
import dev.roomyx.host.dispatcher.HostStatus;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.ToolsHealthIndicator;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.OperatingSystem;
import dev.roomyx.workspace.CommandEnvironment;
import java.time.Duration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * The {@code host} profile. It scans this package and those below it for the host's components, and declares the beans that
 * hold the host's files. {@link HostToolsConfiguration} routes calls to its MCP servers.
 */
@Configuration(proxyBeanMethods = false)
@Profile("host")
@EnableConfigurationProperties(HostProperties.class)
@ComponentScan
@EnableScheduling
class HostConfiguration {
    @Bean
    HostRoot hostRoot(HostProperties properties, CommandEnvironment environment) {
        OperatingSystem.requireNotWindows("The host");
        return properties.locate(environment);
    }

    @Bean
    CurrentConfig hostConfig(HostRoot root, CommandEnvironment environment) {
        return new CurrentConfig(HostConfig.load(root, environment.home(), environment.variables()));
    }

    /** Makes this the only host on its root. The config is read first, so that a start without one creates nothing. */
    @Bean
    @DependsOn("hostConfig")
    OsLock hostLock(HostRoot root) {
        OsLock lock = OsLock.tryAcquire(root.touch("state/host.lock"), Duration.ofMillis(500));
        if (lock == null) {
            throw new RoomyxException(
                    "A host is already running on " + root.directory() + ". `roomyx host status` shows it.");
        }
        return lock;
    }

    @Bean
    @DependsOn("hostLock")
    HostDatabase hostDatabase(HostRoot root) {
        return new HostDatabase(root.touch("state/host.db"));
    }

    /** Ends the processes that a killed host has left. */
    @Bean(destroyMethod = "endOwn")
    @DependsOn("hostLock")
    ChildProcessLedger childProcesses(HostRoot root) {
        ChildProcessLedger children = new ChildProcessLedger(root.prepare("run/children.json"));
        children.endAll();
        return children;
    }

    @Bean
    Surroundings agentSurroundings(CommandEnvironment environment, ChildProcessLedger children) {
        return new Surroundings(environment.variables(), children::track);
    }

    @Bean
    @ConditionalOnMissingBean
    HostTimeLimits hostTimeLimits() {
        return HostTimeLimits.DEFAULTS;
    }

    /** Runs {@link HostTicker}'s tasks. One that fails is noted in the host's log, and runs again at its next time. */
    @Bean
    ThreadPoolTaskScheduler taskScheduler(HostLog log) {
        ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();
        scheduler.setErrorHandler(failure -> log.append("a scheduled task failed: " + failure));
        return scheduler;
    }

    @Bean
    HealthIndicator toolsHealthIndicator(HostStatus status) {
        return new ToolsHealthIndicator(status::ofHost);
    }

    @Bean
    ForegroundTask announceHost(ServerPorts ports, CommandEnvironment environment) {
        return () -> {
            environment.print("roomyx host ready at " + ports.mcpUrl().resolve("/"));
            environment.out().flush();
        };
    }
}
