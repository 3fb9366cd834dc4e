package dev.roomyx.host;

import static java.util.stream.Collectors.joining;

import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;

/**
 * Starts a host in under half the time. It has all of roomyx's beans, Tomcat and Spring MVC, and lacks the rest of Boot's
 * auto-configuration, which is mostly Actuator.
 */
final class LeanHost {
    private static final String KEPT =
            ".*\\.(TomcatServletWebServer|DispatcherServlet|WebMvc|Lifecycle)AutoConfiguration";
    private static final String EXCLUDED = ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
            .filter(name -> !name.matches(KEPT))
            .collect(joining(","));

    private LeanHost() {}

    static ProfileLauncher launcher() {
        return ProfileLauncher.isolated(RoomyxProfile.HOST)
                .property("spring.autoconfigure.exclude", EXCLUDED)
                .bean(new SimpleMeterRegistry())
                .bean(new WebEndpointProperties());
    }
}
