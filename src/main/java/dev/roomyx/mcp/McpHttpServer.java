package dev.roomyx.mcp;

import static java.util.Objects.requireNonNull;

import dev.roomyx.boot.Logging;
import dev.roomyx.boot.ProfileContext;
import dev.roomyx.error.RoomyxException;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.function.ObjLongConsumer;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** A profile's Spring context, serving its {@link McpRoutes} bean with the guard, health and metrics. */
public final class McpHttpServer implements AutoCloseable {
    private final ConfigurableApplicationContext context;
    private final URI url;

    private McpHttpServer(ConfigurableApplicationContext context, HttpOptions options) {
        this.context = context;
        int port = requireNonNull(((WebServerApplicationContext) context).getWebServer())
                .getPort();
        this.url = URI.create("http://" + HttpOptions.bracketed(options.host()) + ":" + port + "/mcp");
    }

    /** Starts {@code configuration}, which can inject the {@code given} objects by type. It is listening on return. */
    public static McpHttpServer start(String profile, Class<?> configuration, HttpOptions options, Object... given) {
        Logging.quiet();
        Preload.start();
        try {
            InetAddress address = InetAddress.getByName(options.host());
            return new McpHttpServer(
                    new ProfileContext(profile, WebApplicationType.SERVLET, configuration, McpHttpConfiguration.class)
                            .with(options, address)
                            .with(given)
                            .start(),
                    options);
        } catch (UnknownHostException e) {
            throw new RoomyxException("Cannot listen on " + options + ": the host is unknown.", e);
        } catch (RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof SocketException refusal) {
                    throw new RoomyxException(
                            "Cannot listen on " + options + ": " + refusal.getMessage()
                                    + ". Choose another port with --port; 0 takes any that is free.",
                            e);
                }
            }
            throw e;
        }
    }

    /** Times tools as {@code roomyx.tool.calls}, for a {@link Toolbox}. */
    public static ObjLongConsumer<String> toolTimer(MeterRegistry meters) {
        return (tool, nanos) -> meters.timer("roomyx.tool.calls", "tool", tool).record(Duration.ofNanos(nanos));
    }

    public URI url() {
        return url;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }
}
