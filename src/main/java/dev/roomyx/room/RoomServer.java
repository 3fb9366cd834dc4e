package dev.roomyx.room;

import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.HttpProfiles;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Serves one room's log over MCP, and lists it in the registry until it is closed. This is the application's {@code room}
 * profile, started from Java. The server only reads the log; {@link #attach} gives it a writer.
 */
public final class RoomServer implements AutoCloseable {
    private final ServedRoom served;
    private final ConfigurableApplicationContext context;
    private final URI url;

    /** Takes {@code served} over, and closes it if the server does not start. */
    RoomServer(RoomService rooms, ServedRoom served, HttpOptions options) {
        this.served = served;
        try {
            this.context = HttpProfiles.launcher(RoomyxProfile.ROOM, options, rooms)
                    .bean(served)
                    .start();
        } catch (RuntimeException e) {
            served.close();
            throw e;
        }
        this.url = context.getBean(ServerPorts.class).mcpUrl();
    }

    /** Serves {@code log} on loopback, and registers it in the file {@code registry}. Port 0 takes any that is free. */
    public static RoomServer start(Path log, Path registry, int port) {
        Workspace workspace = new Workspace(registry, null, Clock.systemUTC(), note -> {});
        return start(workspace.logs().open(log), workspace, HttpOptions.loopback(port));
    }

    /**
     * Serves {@code log}, and registers it in the workspace's registry. The server is listening on return.
     *
     * @throws RoomyxException if the file is no log, another server has it, or the port is taken
     */
    public static RoomServer start(RoomLog log, Workspace workspace, HttpOptions options) {
        RoomService rooms = new RoomService(workspace);
        return new RoomServer(rooms, ServedRoom.reserve(rooms, rooms.open(workspace, log)), options);
    }

    /** The room's id in the registry. It is new for each start, unless roomyx has held a run in the room. */
    public String id() {
        return served.id();
    }

    /** The log that is served. */
    public RoomLog log() {
        return served.room().log();
    }

    /** Where the MCP endpoint is. */
    public URI url() {
        return url;
    }

    /** The meters behind {@code /actuator/metrics}, to which a dispatcher may add its own. */
    public MeterRegistry meters() {
        return context.getBean(MeterRegistry.class);
    }

    /**
     * Makes {@code dispatcher} the room's one writer, until the result or the server is closed. Commands that are queued
     * already are put to it before this returns.
     *
     * @throws RoomyxException while another dispatcher has the log
     */
    public Attachment attach(Dispatcher dispatcher) {
        return new Attachment(served.room().attach(new DispatcherCommandHandler(dispatcher), dispatcher::seats));
    }

    /** Moves the room from the registry to the history, releases the calls that wait, and stops listening. */
    @Override
    public void close() {
        try (served) {
            context.close();
        }
    }
}
