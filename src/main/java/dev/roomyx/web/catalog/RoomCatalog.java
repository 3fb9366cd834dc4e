package dev.roomyx.web.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.run.LogFolder;
import dev.roomyx.text.Sha256;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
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
    private final Path folder;
    private final Set<Path> added = ConcurrentHashMap.newKeySet();
    private final Map<String, Path> otherLogsById = new ConcurrentHashMap<>();

    public RoomCatalog(RoomService rooms, LogFolder folder) {
        this.rooms = rooms;
        this.folder = folder.folder().toAbsolutePath().normalize();
    }

    /** Lists a log that may lie anywhere, as the command that serves the pages asks. Returns the path of its page. */
    public String add(Path log) {
        Path absolute = log.toAbsolutePath().normalize();
        added.add(absolute);
        return "/rooms/" + idOf(absolute);
    }

    /** The id of one of {@link #logs()}. */
    public String idOf(Path log) {
        String name = log.getFileName().toString();
        if (folder.equals(log.getParent()) && name.matches(PLAIN_NAME + "\\.jsonl") && !Files.isSymbolicLink(log)) {
            return name.substring(0, name.length() - SUFFIX.length());
        }
        String id = "-" + Sha256.hex(log.toString().getBytes(UTF_8)).substring(0, 16);
        otherLogsById.put(id, log);
        return id;
    }

    /** The logs in the project's folder, and those that the project serves or has served. A link in the folder is not followed. */
    public List<Path> logs() {
        Set<Path> logs = new LinkedHashSet<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                files.filter(file -> file.toString().endsWith(SUFFIX) && isFile(file))
                        .forEach(logs::add);
            } catch (IOException e) {
                throw RoomyxException.cannot("read", folder, e);
            }
        }
        Set<Path> others = new LinkedHashSet<>(added);
        rooms.workspace().registry().entries().forEach(entry -> others.add(entry.log()));
        rooms.history().rooms().forEach(room -> others.add(Path.of(room.logPath())));
        others.stream()
                .filter(log -> !logs.contains(log) && Files.isRegularFile(log))
                .forEach(logs::add);
        return List.copyOf(logs);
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
        Path log = otherLogsById.get(id);
        if (log == null || !Files.isRegularFile(log)) {
            throw new ResponseStatusException(
                    HttpStatus.NOT_FOUND, "This project has no such room. Its log may have been moved or deleted.");
        }
        return rooms.open(log);
    }
}
