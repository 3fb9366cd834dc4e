package dev.roomyx.room;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.client.McpClient;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Registers the room once Tomcat listens, and withdraws it before Tomcat stops. */
final class RoomRegistration implements SmartLifecycle {
    private static final Logger LOGGER = LoggerFactory.getLogger(RoomRegistration.class);
    private static final Duration WARM_UP_PATIENCE = Duration.ofSeconds(30);
    private static final Set<String> REACHED_AT_127_0_0_1 = Set.of("127.0.0.1", "localhost", "0.0.0.0", "::", "[::]");

    private final ServedRoom room;
    private final ServerPorts ports;
    private final HttpOptions options;
    private volatile boolean running;

    RoomRegistration(ServedRoom room, ServerPorts ports, HttpOptions options) {
        this.room = room;
        this.ports = ports;
        this.options = options;
    }

    @Override
    public void start() {
        URI url = ports.mcpUrl();
        if (!REACHED_AT_127_0_0_1.contains(options.host())) {
            listenWherePeersDial(url.getPort());
        }
        warmUp(url);
        room.register(url.getPort());
        running = true;
        LOGGER.info("Serving {} at {} as room {}", room.room().log().path(), url, room.id());
    }

    /** The registry, which the npm package shares, holds only a port. Every reader of it dials 127.0.0.1. */
    private void listenWherePeersDial(int port) {
        try {
            ports.openOnLoopback(port);
        } catch (RoomyxException taken) {
            LOGGER.warn("Commands on this machine will not find the room. {}", taken.getMessage());
        }
    }

    /** Peers give a registered room 500 ms to answer, which the first calls in a new JVM would miss. */
    private void warmUp(URI url) {
        try (McpClient client = new McpClient(url, options.token())) {
            client.initialize(WARM_UP_PATIENCE);
            client.call("room.get_state", new JsonObject(), WARM_UP_PATIENCE);
        }
    }

    @Override
    public void stop() {
        running = false;
        room.withdraw();
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
