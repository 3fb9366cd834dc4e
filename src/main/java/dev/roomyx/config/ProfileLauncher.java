package dev.roomyx.config;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.StopSignal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;

/**
 * Starts the application in one of its profiles. roomyx runs inside other people's Spring projects, so no start ever reads
 * an {@code application.properties} from the working directory, or from the class path of a program that embeds it.
 *
 * <p>Spring's ahead-of-time processing is not used to shorten a server's start, because it fixes the profiles when the
 * jar is built, and the profiles choose the mode.
 */
public final class ProfileLauncher {
    /** By name, because the application class stands above every package that starts a profile. */
    private static final String APPLICATION = "dev.roomyx.RoomyxApplication";

    private final SpringApplication application = new SpringApplication();
    private final Map<String, Object> properties = new HashMap<>();
    private final List<String> arguments;
    private final boolean isolated;
    private @Nullable ConfigurableEnvironment environment;

    private ProfileLauncher(List<String> arguments, boolean isolated) {
        this.arguments = arguments;
        this.isolated = isolated;
        application.setSources(Set.of(APPLICATION));
        application.setRegisterShutdownHook(false);
        application.setDefaultProperties(Map.of("spring.config.location", ownConfigLocation()));
        application.addListeners(
                new EnvironmentListener(Ordered.HIGHEST_PRECEDENCE, this::prepare),
                new EnvironmentListener(Ordered.LOWEST_PRECEDENCE, this::check));
    }

    /**
     * For a short command or an embedding program. Environment variables and system properties are ignored, since a
     * {@code SERVER_PORT} or {@code DEBUG} is meant for the user's own program, and logging is left as it is.
     */
    public static ProfileLauncher isolated(RoomyxProfile profile) {
        ProfileLauncher launcher = new ProfileLauncher(List.of(), true);
        launcher.application.setListeners(launcher.application.getListeners().stream()
                .filter(listener -> !(listener instanceof LoggingApplicationListener))
                .toList());
        return launcher.property("spring.profiles.active", profile.word());
    }

    /** For {@code java -jar}: Boot's arguments, environment variables and system properties all apply, and name the profile. */
    public static ProfileLauncher withBootArguments(List<String> arguments) {
        return new ProfileLauncher(arguments, false);
    }

    /** Sets a property above all other sources. A {@code null} or {@code false} stands for a flag that was not given. */
    public ProfileLauncher property(String name, @Nullable Object value) {
        if (value != null && !value.equals(false)) {
            properties.put(name, value);
        }
        return this;
    }

    /** Uses an object in place of the bean of its type. It stays the caller's to close. */
    public ProfileLauncher bean(Object bean) {
        application.addInitializers(context ->
                context.getBeanFactory().registerSingleton(bean.getClass().getName(), bean));
        return this;
    }

    /**
     * Starts the context. A server is listening on return.
     *
     * @throws RoomyxException if a setting is wrong or the port is taken
     */
    public ConfigurableApplicationContext start() {
        try {
            return application.run(arguments.toArray(String[]::new));
        } catch (RuntimeException e) {
            throw StartupFailures.explain(e, environment);
        }
    }

    /** Starts the context and runs its {@link ForegroundTask}. A server then runs until a signal or a {@link StopRequestedEvent}. */
    public void run() {
        StopSignal stop = new StopSignal();
        application.addListeners(event -> {
            if (event instanceof PayloadApplicationEvent<?> published
                    && published.getPayload() instanceof StopRequestedEvent) {
                stop.raise();
            }
        });
        try (stop;
                ConfigurableApplicationContext context = start()) {
            ForegroundTask task = context.getBean(ForegroundTask.class);
            if (context instanceof WebServerApplicationContext) {
                task.run();
                stop.await();
            } else if (!stop.isRaised()) {
                // The terminal UI and the console see to signals themselves.
                stop.close();
                task.run();
            }
        }
    }

    private void prepare(ConfigurableEnvironment prepared) {
        environment = prepared;
        MutablePropertySources sources = prepared.getPropertySources();
        if (isolated) {
            sources.remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
            sources.remove(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
        }
        sources.addFirst(new MapPropertySource("roomyxFlags", properties));
    }

    private void check(ConfigurableEnvironment prepared) {
        if (!isolated) {
            StderrLogging.moveBootsConsoleToStderr();
        }
        if (RoomyxProfile.among(List.of(prepared.getActiveProfiles())).isEmpty()) {
            StderrLogging.silenceBootsFailureReport();
        }
        RoomyxProfile.requireOne(List.of(prepared.getActiveProfiles()));
        for (String prefix : List.of("server.servlet.context-path", "spring.mvc.servlet.path")) {
            if (!Binder.get(prepared).bind(prefix, String.class).orElse("").matches("/?")) {
                throw new RoomyxException(
                        prefix
                                + " cannot be set, because clients find a server by its port alone and then call /mcp. Put a proxy in front instead.");
            }
        }
        // Boot first reads these in a condition, whose failure does not name the property.
        Binder.get(prepared).bind("server.port", Integer.class);
        Binder.get(prepared).bind("management.server.port", Integer.class);
    }

    /** The {@code application.yml} in roomyx's own jar. Boot would take a comma, a semicolon or a star for syntax. */
    private static String ownConfigLocation() {
        String anchor = "roomyx/version.txt";
        String url = requireNonNull(ProfileLauncher.class.getClassLoader().getResource(anchor))
                .toString();
        String root = url.substring(0, url.length() - anchor.length());
        return root.replace(",", "%2C").replace(";", "%3B").replace("*", "%2A") + "application.yml";
    }

    /** Runs an action once Boot has made the environment, before or after Boot's own listeners have filled it. */
    private record EnvironmentListener(int order, Consumer<ConfigurableEnvironment> action)
            implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            action.accept(event.getEnvironment());
        }

        @Override
        public int getOrder() {
            return order;
        }
    }
}
