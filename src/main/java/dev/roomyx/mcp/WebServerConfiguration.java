package dev.roomyx.mcp;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.env.Environment;

/** What the three server profiles add to Boot's auto-configured Tomcat and Actuator. */
@Configuration(proxyBeanMethods = false)
@Profile({"room", "management", "host"})
@EnableConfigurationProperties(HttpProperties.class)
class WebServerConfiguration {
    private static final String ALL_ADDRESSES = "0.0.0.0";

    /** A post-processor runs before any other bean is made, which is early enough to gain from a second core. */
    @Bean
    static BeanFactoryPostProcessor libraryPreloader() {
        return beanFactory -> LibraryPreloader.startForHttp();
    }

    /** A port that is not set yet is the room profile's to choose. */
    @Bean
    @ConditionalOnMissingBean
    HttpOptions httpOptions(HttpProperties properties, Environment environment, Workspace workspace) {
        String address = environment.getProperty("server.address", "");
        String actuatorAddress = environment.getProperty("management.server.address", "");
        List<String> addresses = new ArrayList<>(List.of(address.isBlank() ? ALL_ADDRESSES : address));
        if (!actuatorAddress.isBlank()) {
            addresses.add(actuatorAddress);
        }
        return properties.toOptions(
                addresses, environment.getProperty("server.port", Integer.class, 0), workspace.token());
    }

    /** Boot would give Tomcat temporary folders of its own, which nothing deletes after a crash. */
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcatFolders() {
        return factory -> {
            Path folder = ScratchFolder.ofProcess();
            if (factory.getBaseDirectory() == null) {
                factory.setBaseDirectory(folder.resolve("tomcat").toFile());
            }
            if (factory.getSettings().getDocumentRoot() == null) {
                factory.setDocumentRoot(
                        FileNames.createFolder(folder.resolve("docbase")).toFile());
            }
        };
    }

    @Bean
    RequestGuard requestGuard(HttpOptions options, TokenCheck tokens, WebEndpointProperties actuator) {
        String health = actuator.getBasePath() + "/" + actuator.getPathMapping().getOrDefault("health", "health");
        return new RequestGuard(options.host(), tokens, health);
    }

    @Bean
    ServerPorts serverPorts(ApplicationContext context, HttpOptions options) {
        return new ServerPorts((WebServerApplicationContext) context, options.host());
    }

    @Bean
    ToolTimer toolTimer(MeterRegistry meters) {
        return (tool, time) -> meters.timer("roomyx.tool.calls", "tool", tool).record(time);
    }

    @Bean
    LongPollLimiter longPollLimiter() {
        return new LongPollLimiter();
    }

    @Bean
    MeterBinder waitingCallsGauge(LongPollLimiter calls) {
        return meters -> Gauge.builder("roomyx.calls.waiting", calls::count)
                .description("Tool calls that are waiting")
                .register(meters);
    }

    /** A context tells its listeners that it closes before Tomcat waits for the requests that are under way. */
    @Bean
    ApplicationListener<ContextClosedEvent> releaseWaitingCalls(RoomService rooms) {
        return event -> rooms.close();
    }
}
