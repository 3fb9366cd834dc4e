package dev.roomyx.mcp;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import java.net.URI;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Service;
import org.apache.catalina.connector.Connector;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.core.NestedExceptionUtils;

/** The ports of this context's Tomcat: the one that Boot opened, and further ones on loopback. Use it once Tomcat listens. */
public final class ServerPorts {
    private static final int THREADS = LongPollLimiter.LIMIT + 100;

    /** A further port, which listens until it is closed. */
    public record ExtraPort(Connector connector) implements AutoCloseable {
        public int number() {
            return connector.getLocalPort();
        }

        @Override
        public void close() {
            connector.getService().removeConnector(connector);
            try {
                connector.destroy();
            } catch (LifecycleException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private final WebServerApplicationContext context;
    private final String host;

    ServerPorts(WebServerApplicationContext context, String host) {
        this.context = context;
        this.host = host;
    }

    /** Where the server's MCP endpoint is. */
    public URI mcpUrl() {
        return URI.create("http://" + HttpOptions.bracketed(host) + ":" + server().getPort() + "/mcp");
    }

    /**
     * Listens on one more port of 127.0.0.1, with the same filters and routes.
     *
     * @param port 0 for any that is free
     * @throws RoomyxException if the port is taken
     */
    public ExtraPort openOnLoopback(int port) {
        Connector connector = new Connector();
        connector.setPort(port);
        connector.setThrowOnFailure(true);
        connector.setProperty("address", "127.0.0.1");
        connector.setProperty("maxThreads", Integer.toString(THREADS));
        connector.setProperty("minSpareThreads", "1");
        Service tomcat = server().getTomcat().getService();
        try {
            tomcat.addConnector(connector);
        } catch (IllegalArgumentException e) {
            tomcat.removeConnector(connector);
            throw new RoomyxException(
                    "Cannot listen on 127.0.0.1:" + port + ": "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage() + ".",
                    e);
        }
        return new ExtraPort(connector);
    }

    private TomcatWebServer server() {
        return (TomcatWebServer) requireNonNull(context.getWebServer());
    }
}
