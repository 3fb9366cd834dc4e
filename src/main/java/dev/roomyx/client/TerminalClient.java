package dev.roomyx.client;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Picker;
import dev.roomyx.client.terminal.Screen;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.config.ForegroundTask;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.registry.AccessToken;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.Sighting;
import dev.roomyx.run.RunSpecFile;
import dev.roomyx.run.history.ListedRoom;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.run.history.RoomHistory;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Timestamps;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code roomyx client}: finds the room that {@link ClientProperties} names, lets the user pick one if there are
 * several, and shows it until the user quits.
 */
public final class TerminalClient implements ForegroundTask {
    private final ClientProperties properties;
    private final RoomService rooms;
    private final CommandEnvironment environment;
    private final LocalRooms localRooms;

    TerminalClient(ClientProperties properties, RoomService rooms, CommandEnvironment environment) {
        this.properties = properties;
        this.rooms = rooms;
        this.environment = environment;
        this.localRooms = new LocalRooms(environment);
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
            if (HttpOptions.isLoopback(url.getHost())) {
                Workspace serving = workspaceServing(url, workspace);
                watch(RoomConnection.toServer(url, serving.token().find(), serving, localRooms));
            } else {
                watch(RoomConnection.toServer(url, environment.variable(AccessToken.VARIABLE), workspace, localRooms));
            }
        } else if (properties.room() != null && Files.isRegularFile(environment.resolve(properties.room()))) {
            watch(connectionTo(environment.resolve(properties.room())));
        } else {
            Sighting chosen = liveRoom(properties.room());
            if (chosen != null) {
                watch(connectionTo(chosen.entry().log()));
            }
        }
    }

    /**
     * Opens a room that roomyx has run from its files, unless the npm package serves it. Any other room is steered through its
     * server, and is only read if none answers.
     */
    private RoomConnection connectionTo(Path log) {
        Workspace workspace = rooms.workspace();
        Sighting server = workspace.registry().serverOf(log);
        RoomStatus status = server == null ? null : server.status();
        if (RunSpecFile.existsFor(log) && (status == null || status.serverIsRoomyx())) {
            return RoomConnection.toRoom(rooms.open(log), localRooms);
        }
        if (server == null || !server.isConfirmed()) {
            return RoomConnection.toFile(rooms.open(log).log(), environment.clock());
        }
        return RoomConnection.toServer(server.entry().url(), workspace.token().find(), workspace, localRooms);
    }

    /** Returns the home folder's workspace if that alone lists the server, as it does for an {@code ask} outside any project. */
    private Workspace workspaceServing(URI url, Workspace own) {
        Workspace home =
                environment.workspace(ProjectLayout.in(environment.home()).registry());
        return Stream.of(own, home)
                .filter(workspace ->
                        workspace.registry().entries().stream().anyMatch(entry -> entry.port() == url.getPort()))
                .findFirst()
                .orElse(own);
    }

    /** Parses the value of {@code --connect}. A URL with no path gets {@code /mcp}. */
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

    /**
     * The live room with this id; with no id, the only live room or the one that the user picks. Returns {@code null}
     * if the user leaves the picker.
     */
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
        if (live.size() == 1) {
            return live.get(0);
        }
        return pick("Live rooms", live, TerminalClient::liveRoomChoice);
    }

    private static Picker.Choice liveRoomChoice(Sighting room) {
        String goal = requireNonNull(room.status()).state().goal().statement();
        Line label = Line.of(room.entry().id() + "  ", Style.MUTED).add(goal);
        return new Picker.Choice(label, room.entry().logPath());
    }

    private void browseHistory() {
        RoomFinder finder = new RoomFinder(rooms.workspace(), environment.workingDirectory(), environment.home());
        List<ClosedRoom> closed = new RoomHistory(finder)
                .closed(finder.inProject(), Long.MAX_VALUE).stream()
                        .map(ListedRoom::closing)
                        .toList();
        if (closed.isEmpty()) {
            environment.print("No closed rooms recorded yet.");
            return;
        }
        ClosedRoom chosen = pick("Closed rooms", closed, TerminalClient::closedRoomChoice);
        if (chosen != null) {
            watch(RoomConnection.toFile(rooms.open(Path.of(chosen.logPath())).log(), environment.clock()));
        }
    }

    private static Picker.Choice closedRoomChoice(ClosedRoom room) {
        Line label = Line.of(room.logExists() ? "" : "! ", Style.BAD).add(room.title());
        String location = room.logExists() ? room.logPath() : "log no longer at " + room.logPath();
        String detail = String.join(
                " · ",
                Timestamps.toTheMinute(room.closedAt()),
                Numbers.count(room.messages(), "message"),
                Numbers.count(room.participants(), "participant"),
                location);
        return new Picker.Choice(label, detail);
    }

    private <T> @Nullable T pick(String title, List<T> choices, Function<T, Picker.Choice> toChoice) {
        requireTerminal();
        try (StopSignal stop = new StopSignal();
                Screen screen = Screen.open(environment)) {
            Integer index = Picker.pickOne(
                    screen,
                    stop::isRaised,
                    title,
                    choices.stream().map(toChoice).toList());
            return index == null ? null : choices.get(index);
        }
    }

    private void watch(RoomConnection connection) {
        requireTerminal();
        try (StopSignal stop = new StopSignal();
                Screen screen = Screen.open(environment);
                RoomScene scene = openScene(environment, connection)) {
            screen.show(scene, stop::isRaised);
        }
    }

    /** Opens the terminal UI of a room, with times in the machine's zone and exports in the working directory. */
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
