package dev.roomyx.cli.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.room.RegistryCommands;
import dev.roomyx.client.RoomScene;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.process.StopSignal;
import dev.roomyx.registry.AccessToken;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.registry.Sighting;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Picker;
import dev.roomyx.terminal.Screen;
import dev.roomyx.terminal.Style;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Timestamps;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code client}: the {@code client} profile. It needs no beans, and so starts no context. */
public final class ClientCommand {
    private final CommandEnvironment environment;

    ClientCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "client",
            description = "Watch and steer a room in the terminal.",
            help = "With no flag it attaches to the only live room, or lets you pick one. Press ? inside for the keys.")
    void client(
            @Option(description = "The id of a live room.") @Nullable String room,
            @Option(description = "The URL of a room's server.") @Nullable String connect,
            @Option(description = "Read a log file, with no server.") @Nullable Path open,
            @Option(description = "Pick a closed room from the history.") boolean archive,
            RegistryFlag registry) {
        Workspace workspace = registry.workspace(environment);
        if (open != null) {
            watch(RoomConnection.toFile(workspace.logs().open(open), environment.clock()));
        } else if (archive) {
            browseHistory(workspace);
        } else if (connect != null) {
            URI url = url(connect);
            // The project's own token is for this machine only.
            watch(RoomConnection.toServer(
                    url,
                    HttpOptions.isLoopback(url.getHost())
                            ? workspace.token().find()
                            : environment.variable(AccessToken.VARIABLE),
                    workspace));
        } else {
            Sighting chosen = liveRoom(workspace, room);
            if (chosen != null) {
                watch(RoomConnection.toServer(
                        chosen.entry().url(), workspace.token().find(), workspace));
            }
        }
    }

    private static URI url(String text) {
        try {
            URI url = new URI(text);
            if (url.getHost() == null
                    || url.getPort() > 0xFFFF
                    || !("http".equals(url.getScheme()) || "https".equals(url.getScheme()))) {
                throw new URISyntaxException(text, "not an HTTP URL");
            }
            return url.getPath().length() <= 1 ? url.resolve("/mcp") : url;
        } catch (URISyntaxException e) {
            throw new RoomyxException(
                    "--connect needs a URL such as http://127.0.0.1:4319/mcp, and \"" + text + "\" is none.", e);
        }
    }

    private @Nullable Sighting liveRoom(Workspace workspace, @Nullable String id) {
        List<Sighting> live = workspace.registry().prune().stream()
                .filter(Sighting::isConfirmed)
                .toList();
        String ids = live.stream().map(room -> room.entry().id()).collect(joining(", "));
        if (id != null) {
            return live.stream()
                    .filter(room -> room.entry().id().equals(id))
                    .findFirst()
                    .orElseThrow(() -> new RoomyxException("No live room has the id " + id + "."
                            + (live.isEmpty() ? "" : " Live rooms: " + ids + ".")));
        }
        if (live.isEmpty()) {
            throw new RoomyxException(
                    "No live rooms. Start one with `roomyx serve <log>`, or read a log with `roomyx client --open <log>`.");
        }
        if (live.size() > 1 && !environment.terminal()) {
            throw new RoomyxException("Several rooms are live: " + ids + ". Choose one with --room.");
        }
        return live.size() == 1
                ? live.get(0)
                : pick(
                        "Live rooms",
                        live,
                        room -> new Picker.Row(
                                Line.of(room.entry().id() + "  ", Style.MUTED)
                                        .add(requireNonNull(room.status())
                                                .state()
                                                .goal()
                                                .statement()),
                                room.entry().logPath()));
    }

    private void browseHistory(Workspace workspace) {
        List<ClosedRoom> rooms = workspace.registry().history().rooms();
        if (rooms.isEmpty()) {
            environment.print(RegistryCommands.NO_HISTORY);
            return;
        }
        ClosedRoom chosen = pick(
                "Closed rooms",
                rooms,
                room -> new Picker.Row(
                        Line.of(room.logExists() ? "" : "! ", Style.BAD).add(room.title()),
                        Timestamps.toTheMinute(room.closedAt()) + " · " + Numbers.count(room.messages(), "message")
                                + " · " + Numbers.count(room.participants(), "participant") + " · "
                                + (room.logExists() ? room.logPath() : "log no longer at " + room.logPath())));
        if (chosen != null) {
            watch(RoomConnection.toFile(workspace.logs().open(Path.of(chosen.logPath())), environment.clock()));
        }
    }

    private <T> @Nullable T pick(String title, List<T> choices, Function<T, Picker.Row> row) {
        requireTerminal();
        try (StopSignal stop = new StopSignal();
                Screen screen = environment.openScreen()) {
            Integer index = Picker.pickOne(
                    screen, stop::isRaised, title, choices.stream().map(row).toList());
            return index == null ? null : choices.get(index);
        }
    }

    private void watch(RoomConnection link) {
        requireTerminal();
        try (StopSignal stop = new StopSignal();
                Screen screen = environment.openScreen();
                RoomScene scene = open(environment, link)) {
            screen.show(scene, stop::isRaised);
        }
    }

    public static RoomScene open(CommandEnvironment environment, RoomConnection link) {
        return RoomScene.open(
                link, environment.workingDirectory(), environment.clock().withZone(ZoneId.systemDefault()));
    }

    private void requireTerminal() {
        if (!environment.terminal()) {
            throw new RoomyxException(
                    "The client needs a terminal. `roomyx room show <log> --follow` prints a room without one.");
        }
    }
}
