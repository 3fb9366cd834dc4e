package dev.roomyx.cli.server;

import dev.roomyx.cli.flag.ConfigFlag;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.management.ManagementServer;
import dev.roomyx.process.StopSignal;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code mcp}: the {@code management} profile. */
public final class McpCommand {
    private static final int DEFAULT_PORT = 4320;

    private final CommandEnvironment environment;

    McpCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "mcp",
            description = "Serve the project's rooms and skill over MCP, for your agents.",
            help = "The default port is 4320.")
    void mcp(
            @Option(description = "Speak on stdin and stdout instead of HTTP, until the input ends.") boolean stdio,
            HttpFlags http,
            ConfigFlag config,
            RegistryFlag registry) {
        Workspace workspace = registry.workspace(environment);
        try (ManagementServer server =
                new ManagementServer(workspace, config.file(environment), environment.machine())) {
            if (stdio) {
                server.serveStdio(environment.in(), environment.out(), http.names());
                return;
            }
            try (StopSignal stop = new StopSignal()) {
                environment.print(
                        "roomyx mcp listening at " + server.listen(http.options(() -> DEFAULT_PORT, workspace)));
                environment.print(
                        "tools: roomyx.rooms.list, roomyx.skills.sync, roomyx.rooms.history, roomyx.room.state, roomyx.room.transcript,"
                                + " roomyx.room.delta, roomyx.room.wait, roomyx.room.verdict");
                environment.out().flush();
                stop.await();
            }
        }
    }
}
