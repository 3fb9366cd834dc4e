package dev.roomyx.boot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/**
 * Starts a context that is configured only by the jar and its caller. roomyx runs inside other people's projects, where
 * an {@code application.properties}, {@code SERVER_PORT} or {@code DEBUG} is meant for their program.
 */
public final class ProfileContext {
    private final SpringApplication application;
    private final Map<String, Object> settings = new HashMap<>();

    public ProfileContext(String profile, WebApplicationType type, Class<?>... configurations) {
        Logging.quiet();
        application = new SpringApplication(configurations);
        application.setWebApplicationType(type);
        application.setRegisterShutdownHook(false);
        application.setBannerMode(Banner.Mode.OFF);
        application.setLogStartupInfo(false);
        // Boot's own listeners and initializers search for config files and set logging up.
        application.setListeners(List.of());
        application.setInitializers(List.of());
        settings.put("spring.profiles.active", profile);
    }

    /** Makes objects injectable. They stay the caller's to close. */
    public ProfileContext with(Object... beans) {
        application.addInitializers(context -> {
            for (Object bean : beans) {
                context.getBeanFactory().registerSingleton(bean.getClass().getName(), bean);
            }
        });
        return this;
    }

    /** Fills this context, and not one of the usual kind. */
    public ProfileContext in(ConfigurableApplicationContext context) {
        application.setApplicationContextFactory(type -> context);
        return this;
    }

    public ProfileContext set(String property, Object value) {
        settings.put(property, value);
        return this;
    }

    public ConfigurableApplicationContext start() {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
        environment.getPropertySources().addFirst(new MapPropertySource("roomyx", settings));
        application.setEnvironment(environment);
        return application.run();
    }
}
