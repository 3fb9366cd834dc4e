package dev.roomyx.management;

import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.ConfigFile;
import dev.roomyx.install.Machine;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.HttpProfiles;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.McpServers;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.platform.process.EnvironmentVariables;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;

/** A project's management tools, ready to be served once, over HTTP or over stdio. */
public final class ManagementServer implements AutoCloseable {
    private static final String NAME = "roomyx-management";

    private final RoomService rooms;
    private final SkillSyncService skills;
    private final Machine machine;
    private final RoomConvener convener;
    private @Nullable ConfigurableApplicationContext context;

    /**
     * Prepares the tools, and starts nothing.
     *
     * @param config the file in which the skills that it installs are recorded
     */
    public ManagementServer(Workspace workspace, Path config, Machine machine) {
        this(workspace, config, machine, EnvironmentVariables.ofUser());
    }

    /** Like the other constructor, with the environment variables of the rooms that its tools start. */
    public ManagementServer(Workspace workspace, Path config, Machine machine, Map<String, String> variables) {
        this.rooms = new RoomService(workspace);
        this.skills = new SkillSyncService(new ConfigFile(config), workspace.clock());
        this.machine = machine;
        this.convener = new RoomConvener(rooms, machine, variables);
    }

    /**
     * Starts the application's {@code management} profile, which listens until this is closed.
     *
     * @return where the MCP endpoint is
     * @throws RoomyxException if the port is taken
     */
    public URI listen(HttpOptions options) {
        context = HttpProfiles.launcher(RoomyxProfile.MANAGEMENT, options, rooms)
                .bean(skills)
                .bean(machine)
                .bean(convener)
                .start();
        return context.getBean(ServerPorts.class).mcpUrl();
    }

    /**
     * Serves until the input ends. It starts no Spring context, because agents launch it each time they start, and wait
     * only a second for it.
     */
    public void serveStdio(InputStream in, PrintStream out, ToolNames names) {
        LongPollLimiter waiting = new LongPollLimiter();
        ProjectRooms projectRooms = new ProjectRooms(rooms, machine);
        List<Object> tools = List.of(
                new ProjectTools(rooms, skills, machine),
                new RoomReadTools(projectRooms, waiting),
                new ConveneTools(convener, waiting),
                new SeatTools(projectRooms, waiting));
        McpServers.overStdio(NAME, tools, names, out).serve(in, rooms::close);
    }

    /** Releases the calls that wait, and stops listening. */
    @Override
    public void close() {
        rooms.close();
        if (context != null) {
            context.close();
        }
    }
}
