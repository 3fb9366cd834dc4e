package dev.roomyx.management;

import dev.roomyx.boot.Logging;
import dev.roomyx.install.ConfigFile;
import dev.roomyx.install.Machine;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpEndpoint;
import dev.roomyx.mcp.McpHttpServer;
import dev.roomyx.mcp.StdioTransport;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.mcp.Toolbox;
import dev.roomyx.workspace.Workspace;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A project's management tools, ready to be served once, over HTTP or over stdio. */
public final class ManagementServer implements AutoCloseable {
    static final String NAME = "roomyx-management";

    private final ProjectTools projectTools;
    private final OpenRooms rooms;
    private @Nullable McpHttpServer http;

    /** Records the skills that it installs in the file {@code config}. */
    public ManagementServer(Workspace workspace, Path config, Machine machine) {
        this.projectTools = new ProjectTools(
                workspace.registry(), new SkillSyncService(new ConfigFile(config), workspace.clock()), machine);
        this.rooms = new OpenRooms(workspace);
    }

    Toolbox toolbox(LongPollLimiter waiting, ToolNames names, ObjLongConsumer<String> timer) {
        return new Toolbox(List.of(projectTools, new RoomReadTools(rooms, waiting)), List.of(), names, timer);
    }

    /** Listens until closed, and returns where. */
    public URI listen(HttpOptions options) {
        http = McpHttpServer.start("management", ManagementConfiguration.class, options, this);
        return http.url();
    }

    /** Serves until the input ends. It starts no Spring context: agents launch it each time they start, and wait only a second for it. */
    public void serveStdio(InputStream in, PrintStream out, ToolNames names) {
        Logging.quiet();
        new StdioTransport(new McpEndpoint(NAME, toolbox(new LongPollLimiter(), names, (tool, nanos) -> {})), out)
                .serve(in, rooms::releaseWaiters);
    }

    @Override
    public void close() {
        rooms.releaseWaiters();
        if (http != null) {
            http.close();
        }
    }
}
