package dev.roomyx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.client.RoomScene;
import dev.roomyx.client.TerminalClient;
import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.management.ManagementServer;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.room.RoomServer;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.util.List;
import java.util.Map;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** A hidden command that the launcher runs once, so that the JVM can archive the classes that real work loads. */
final class CdsTrainingCommand {
    private static final List<String> COMMANDS = List.of(
            "room new r.jsonl --goal g --roster a:A,b --pass 50.5",
            "room append r.jsonl --from a --body b --kind pitch --key k --seen 0",
            "room append r.jsonl --from b --body b --in-reply-to 1 --score 60 --vote yes",
            "room append r.jsonl --json {\"from\":\"a\",\"body\":\"b\"}",
            "room append r.jsonl --from a --body-file -",
            "room append r.jsonl --from b --body-file r.jsonl",
            "room delta r.jsonl --for a --since 5",
            "room state r.jsonl",
            "room steer r.jsonl veto no --target 1",
            "room commands r.jsonl",
            "room wait r.jsonl --since 9 --timeout 0.01",
            "room ack r.jsonl none --record",
            "room verdict r.jsonl",
            "room verdict r.jsonl --json",
            "room answer r.jsonl",
            "room show r.jsonl",
            "rooms list",
            "room claim r.jsonl",
            "room release r.jsonl --force",
            "room append --help",
            "--help");

    private static final String MCP_REQUESTS = """
    {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}
    {"jsonrpc":"2.0","id":2,"method":"tools/list"}
    {"jsonrpc":"2.0","id":3,"method":"server/discover"}
    {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"roomyx.rooms.history","arguments":{"limit":1}}}
    """;

    private final CommandEnvironment environment;

    CdsTrainingCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(name = "rehearse", description = "Exercise the code in a temporary folder.", hidden = true)
    void rehearse(@Option(description = "Exercise the servers and the terminal UI too.") boolean servers) {
        try (ScratchFolder folder = new ScratchFolder("roomyx-rehearsal")) {
            PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
            CommandEnvironment scratch = new CommandEnvironment(
                    folder.path(),
                    folder.path(),
                    Map.of(),
                    environment.clock(),
                    new ByteArrayInputStream(
                            "large enough for an index ".repeat(3_000).getBytes(UTF_8)),
                    nowhere,
                    nowhere,
                    false);
            scratch.workspace(null).registry().register(scratch.resolve("r.jsonl"), 0);
            COMMANDS.forEach(command -> new CommandLine(scratch).run(List.of(command.split(" "))));
            if (servers) {
                rehearseServers(scratch);
            }
        }
    }

    private static void rehearseServers(CommandEnvironment scratch) {
        Workspace workspace = scratch.workspace(null);
        try (ManagementServer management =
                new ManagementServer(workspace, scratch.project().config(), scratch.machine())) {
            management.serveStdio(
                    new ByteArrayInputStream(MCP_REQUESTS.getBytes(UTF_8)), scratch.out(), ToolNames.DOTTED);
        }
        try (StopSignal stop = new StopSignal();
                RoomServer server = RoomServer.start(
                        workspace.logs().open(scratch.resolve("r.jsonl")), workspace, HttpOptions.loopback(0));
                RoomScene scene = TerminalClient.openScene(
                        scratch, RoomConnection.toServer(server.url(), null, workspace, new LocalRooms(scratch)))) {
            for (int frame = 0; frame < 20 && !stop.isRaised(); frame++) {
                scene.update(new Size(100, 30));
                scene.draw(new Size(100, 30));
                Sleeper.millis(25);
            }
            rehearseActuator(server);
            rehearseRun(scratch, server);
        }
    }

    private static void rehearseActuator(RoomServer server) {
        for (String endpoint : List.of("health", "prometheus")) {
            try (InputStream in = server.url()
                    .resolve("/actuator/" + endpoint)
                    .toURL()
                    .openConnection(Proxy.NO_PROXY)
                    .getInputStream()) {
                in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The room's own server stands in for the model, and refuses every turn. */
    private static void rehearseRun(CommandEnvironment scratch, RoomServer server) {
        CommandEnvironment withModel = new CommandEnvironment(
                scratch.workingDirectory(),
                scratch.home(),
                Map.of("OPENAI_BASE_URL", server.url().toString()),
                scratch.clock(),
                scratch.in(),
                scratch.out(),
                scratch.out(),
                false);
        new CommandLine(withModel)
                .run(List.of("run", "new.jsonl", "--goal=g", "--agent=openai:none", "--max-minutes=0.05"));
        new CommandLine(withModel).run(List.of("ask", "g", "--quick", "--agent=openai:none", "--max-minutes=0.05"));
    }
}
