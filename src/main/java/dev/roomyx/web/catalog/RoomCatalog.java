package dev.roomyx.web.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.history.KnownRoom;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.text.Sha256;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

/**
 * Finds the project's rooms, and gives each the id that its URL has. A room in the project's folder of logs goes by its file's
 * name, and any other by a digest of its path. So no URL names a path, and only a room that is listed can be opened.
 */
@Service
public final class RoomCatalog {
    private static final String SUFFIX = ".jsonl";
    private static final String PLAIN_NAME = "\\w[\\w.-]{0,150}";

    private final RoomService rooms;
    private final RoomFinder finder;
    private final HostedLogs hosted;
    private final Path folder;
    private final Set<Path> added = ConcurrentHashMap.newKeySet();
    private final Map<String, Path> otherLogsById = new ConcurrentHashMap<>();

    public RoomCatalog(RoomService rooms, LogFolder folder, CommandEnvironment environment, HostedLogs hosted) {
        this.hosted = hosted;
        this.rooms = rooms;
        this.finder = new RoomFinder(rooms.workspace(), environment.workingDirectory(), environment.home());
        this.folder = folder.folder().toAbsolutePath().normalize();
    }

    /** Lists a log that may lie anywhere, as the command that serves the pages asks. Returns the path of its page. */
    public String add(Path log) {
        Path absolute = log.toAbsolutePath().normalize();
        added.add(absolute);
        return "/rooms/" + idOf(absolute);
    }

    /** Returns the id of a log, by which {@link #require} opens it from now on. */
    public String idOf(Path log) {
        String name = log.getFileName().toString();
        if (folder.equals(log.getParent()) && name.matches(PLAIN_NAME + "\\.jsonl") && !Files.isSymbolicLink(log)) {
            return name.substring(0, name.length() - SUFFIX.length());
        }
        String id = "-" + Sha256.hex(log.toString().getBytes(UTF_8)).substring(0, 16);
        otherLogsById.put(id, log);
        return id;
    }

    /** The logs of the project's rooms, and those that were added. */
    public List<Path> logs() {
        return Stream.concat(finder.inProject().stream().map(KnownRoom::log), added.stream())
                .filter(Files::isRegularFile)
                .distinct()
                .toList();
    }

    private static boolean isFile(Path file) {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    /** The room with this id. If there is none, the request ends as not found. */
    public Room require(String id) {
        if (id.matches(PLAIN_NAME) && isFile(folder.resolve(id + SUFFIX))) {
            return rooms.open(folder.resolve(id + SUFFIX));
        }
        if (!otherLogsById.containsKey(id)) {
            logs().forEach(this::idOf);
        }
        if (!otherLogsById.containsKey(id)) {
            hosted.list().forEach(this::idOf);
        }
        Path log = otherLogsById.get(id);
        if (log == null || !Files.isRegularFile(log)) {
            throw new ResponseStatusException(
                    HttpStatus.NOT_FOUND, "This project has no such room. Its log may have been moved or deleted.");
        }
        if (hostedIdOf(log) == null) {
            return rooms.open(log);
        }
        // The host registers a room in its dispatcher's folder, whichever project that is in.
        Workspace project =
                rooms.workspace().withRegistry(FileNames.directoryOf(log).resolveSibling("registry.json"));
        return rooms.open(project, project.logs().open(log));
    }

    /** Returns the id by which a host would know the room with this log, or {@code null} if no host names a log so. */
    public static @Nullable String hostedIdOf(Path log) {
        String name = log.getFileName().toString();
        if (!name.matches("room-\\w{8}\\.jsonl") || !FileNames.directoryOf(log).endsWith(".roomyx/rooms/logs")) {
            return null;
        }
        return name.substring(0, name.length() - SUFFIX.length());
    }
}
