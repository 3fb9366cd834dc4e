package dev.roomyx.room;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.McpHttpServer;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.process.CloseStack;
import dev.roomyx.query.RoomReader;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import dev.roomyx.remote.McpClient;
import dev.roomyx.storage.OsLock;
import dev.roomyx.workspace.Workspace;
import dev.roomyx.writer.AttachedWriter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/** One log, served over MCP and listed in the registry until it is closed. Only an attached dispatcher writes the log. */
public final class RoomServer implements AutoCloseable {
    private final RoomLog log;
    private final Workspace workspace;
    private final RoomInbox inbox;
    private final RoomReader reader;
    private final McpHttpServer http;
    private final RoomEntry entry;
    private final CloseStack undo = new CloseStack();

    /**
     * Starts the server.
     *
     * @param onlyServer from {@link #becomeTheOnlyServer}. It is released when the server closes or fails to start.
     * @param beforeListening may attach a writer to the inbox
     */
    RoomServer(
            RoomLog log,
            Workspace workspace,
            HttpOptions options,
            OsLock onlyServer,
            Consumer<RoomInbox> beforeListening) {
        this.log = log;
        this.workspace = workspace;
        OwnerQueue queue = new OwnerQueue(log, workspace.clock());
        this.inbox = new RoomInbox(queue);
        this.reader = new RoomReader(log, queue);
        try {
            undo.add(onlyServer::close);
            reader.status();
            beforeListening.accept(inbox);
            this.http = McpHttpServer.start("room", RoomConfiguration.class, options, reader, inbox);
            undo.add(http::close);
            undo.add(reader::close);
            warmUp(options);
            RoomEntry registered =
                    workspace.registry().register(log.path(), http.url().getPort());
            undo.add(() -> workspace.registry().close(registered));
            undo.add(inbox::detach);
            this.entry = registered;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Serves {@code log} on loopback, and registers it in the file {@code registry}. Port 0 takes any that is free. */
    public static RoomServer start(Path log, Path registry, int port) {
        Workspace workspace = new Workspace(registry, null, Clock.systemUTC(), note -> {});
        return start(workspace.logs().open(log), workspace, HttpOptions.loopback(port));
    }

    public static RoomServer start(RoomLog log, Workspace workspace, HttpOptions options) {
        // A file that is no log is refused before a lock is made beside it.
        log.snapshot().close();
        return new RoomServer(log, workspace, options, becomeTheOnlyServer(log, workspace), inbox -> {});
    }

    /** Takes the lock that only one server of a log can hold, or says who holds it. */
    static OsLock becomeTheOnlyServer(RoomLog log, Workspace workspace) {
        Sighting first = workspace.registry().serverOf(log.path());
        OsLock lock = first != null && first.isConfirmed()
                ? null
                : OsLock.tryAcquire(SidecarFile.SERVE.of(log.path()), Duration.ofMillis(500));
        if (lock != null) {
            return lock;
        }
        throw new RoomyxException(log.path() + " is already served"
                + (first == null
                        ? " by another process, which is still starting or uses another registry."
                        : " as room " + first.entry().id() + " at "
                                + first.entry().url() + " (pid " + first.entry().pid()
                                + "). Attach to it, or stop it first."));
    }

    /** Peers give a registered room 500 ms to answer, which the first calls in a new JVM would miss. */
    private void warmUp(HttpOptions options) {
        try (McpClient client = new McpClient(http.url(), options.token())) {
            client.initialize(Duration.ofSeconds(30));
            client.call("room.get_state", new JsonObject(), Duration.ofSeconds(30));
        }
    }

    /** The room's id in the registry, new for each start. */
    public String id() {
        return entry.id();
    }

    public RoomLog log() {
        return log;
    }

    public URI url() {
        return http.url();
    }

    /** The meters behind {@code /actuator/metrics}, to which a dispatcher may add its own. */
    public MeterRegistry meters() {
        return http.bean(MeterRegistry.class);
    }

    /**
     * Makes {@code dispatcher} the room's one writer, until the result or the server is closed. Commands that are queued
     * already are put to it before this returns. It is refused while another dispatcher has the log.
     */
    public Attachment attach(Dispatcher dispatcher) {
        AttachedWriter writer = AttachedWriter.attach(
                log, workspace.guard(), workspace.clock(), new DispatcherCommandHandler(dispatcher));
        inbox.attach(writer, dispatcher::seats);
        return new Attachment(writer);
    }

    /** Leaves the registry for the history, releases the calls that wait, and stops listening. */
    @Override
    public void close() {
        undo.close();
    }
}
