package dev.roomyx.cli.server;

import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.process.StopSignal;
import dev.roomyx.room.RoomServer;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;

/** {@code serve}: the {@code room} profile. */
public final class ServeCommand {
    private final CommandEnvironment environment;

    ServeCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "serve",
            description = "Serve a room over MCP, until interrupted.",
            help = "The default port is the config's defaultPort, or 4319.")
    void serve(@Argument(index = 0, description = AppendCommand.LOG) Path log, HttpFlags http, RegistryFlag registry) {
        Workspace workspace = registry.workspace(environment);
        RoomLog room = environment.open(workspace, log);
        HttpOptions options = http.options(environment.project()::defaultPort, workspace);
        try (StopSignal stop = new StopSignal();
                RoomServer server = RoomServer.start(room, workspace, options)) {
            announce(environment, log, server);
            stop.await();
        }
    }

    public static void announce(CommandEnvironment environment, Path log, RoomServer server) {
        environment.print("roomyx serving " + log + " at " + server.url());
        environment.print("room ID: " + server.id() + " — attach with `roomyx-client --room " + server.id() + "`");
        environment.out().flush();
    }
}
