package dev.roomyx.client;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.config.ForegroundTask;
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
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the room that the user means, asking where there are several, and shows it until they leave. */
public final class TerminalClient implements ForegroundTask {
    private final ClientProperties properties;
    private final RoomService rooms;
    private final CommandEnvironment environment;

    TerminalClient(ClientProperties properties, RoomService rooms, CommandEnvironment environment) {
        this.properties = properties;
        this.rooms = rooms;
        this.environment = environment;
    }

    @Override
    public void run() {
        Workspace workspace = rooms.workspace();
        if (properties.open() != null) {
            Room room = rooms.open(environment.resolve(properties.open().toString()));
            watch(RoomConnection.toFile(room.log(), environment.clock()));
        } else if (properties.archive()) {
            browseHistory();
        } else if (properties.connect() != null) {
            URI url = url(properties.connect());
            // The project's own token is for this machine only.
            String token = HttpOptions.isLoopback(url.getHost())
                    ? workspace.token().find()
                    : environment.variable(AccessToken.VARIABLE);
            watch(RoomConnection.toServer(url, token, workspace));
        } else {
            Sighting chosen = liveRoom(properties.room());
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

    private @Nullable Sighting liveRoom(@Nullable String id) {
        List<Sighting> live =
                rooms.registered().stream().filter(Sighting::isConfirmed).toList();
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
                        room -> new Picker.Choice(
                                Line.of(room.entry().id() + "  ", Style.MUTED)
                                        .add(requireNonNull(room.status())
                                                .state()
                                                .goal()
                                                .statement()),
                                room.entry().logPath()));
    }

    private void browseHistory() {
        List<ClosedRoom> closed = rooms.history().rooms();
        if (closed.isEmpty()) {
            environment.print("No closed rooms recorded yet.");
            return;
        }
        ClosedRoom chosen = pick(
                "Closed rooms",
                closed,
                room -> new Picker.Choice(
                        Line.of(room.logExists() ? "" : "! ", Style.BAD).add(room.title()),
                        Timestamps.toTheMinute(room.closedAt()) + " · " + Numbers.count(room.messages(), "message")
                                + " · " + Numbers.count(room.participants(), "participant") + " · "
                                + (room.logExists() ? room.logPath() : "log no longer at " + room.logPath())));
        if (chosen != null) {
            watch(RoomConnection.toFile(rooms.open(Path.of(chosen.logPath())).log(), environment.clock()));
        }
    }

    private <T> @Nullable T pick(String title, List<T> choices, Function<T, Picker.Choice> row) {
        requireTerminal();
        try (StopSignal stop = new StopSignal();
                Screen screen = environment.openScreen()) {
            Integer index = Picker.pickOne(
                    screen, stop::isRaised, title, choices.stream().map(row).toList());
            return index == null ? null : choices.get(index);
        }
    }

    private void watch(RoomConnection connection) {
        requireTerminal();
        try (StopSignal stop = new StopSignal();
                Screen screen = environment.openScreen();
                RoomScene scene = openScene(environment, connection)) {
            screen.show(scene, stop::isRaised);
        }
    }

    /** The terminal UI of a room, with times in the machine's zone and exports in the working directory. */
    public static RoomScene openScene(CommandEnvironment environment, RoomConnection connection) {
        return RoomScene.open(
                connection, environment.workingDirectory(), environment.clock().withZone(ZoneId.systemDefault()));
    }

    private void requireTerminal() {
        if (!environment.terminal()) {
            throw new RoomyxException(
                    "The client needs a terminal. `roomyx room show <log> --follow` prints a room without one.");
        }
    }
}
