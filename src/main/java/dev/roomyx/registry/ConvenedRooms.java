package dev.roomyx.registry;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folder {@code convened} beside a project's registry, which has a folder for each {@link ConvenedRoom}.
 *
 * <p>Such a folder is named for the room's id, and its {@code room.json} holds {@code {version, log}}.
 */
public final class ConvenedRooms {
    private static final int FORMAT = 1;
    private static final String RECORD = "room.json";
    private static final Pattern PLAIN_ID = Pattern.compile("[\\w-]{1,64}");

    private final Path folder;

    /** Refers to the folder beside this registry, which need not exist. */
    public ConvenedRooms(Path registry) {
        this.folder = registry.resolveSibling("convened");
    }

    public Path folder() {
        return folder;
    }

    /**
     * Records that the room with this id has this log.
     *
     * @throws RoomyxException if the id could not be a folder's name
     */
    public ConvenedRoom add(String id, Path log) {
        if (!PLAIN_ID.matcher(id).matches()) {
            throw new RoomyxException("The id \"" + id + "\" is not one that roomyx has given.");
        }
        AtomicFile.at(folder.resolve(id).resolve(RECORD))
                .write(Json.pretty(new JsonObject().put("version", FORMAT).put("log", log.toString())) + "\n");
        return new ConvenedRoom(id, log, folder.resolve(id));
    }

    /** Returns the room with this id, or {@code null} if none was convened. */
    public @Nullable ConvenedRoom find(String id) {
        if (!PLAIN_ID.matcher(id).matches()) {
            return null;
        }
        return JsonFile.read(
                folder.resolve(id).resolve(RECORD),
                "convened room",
                json -> new ConvenedRoom(
                        id,
                        Path.of(JsonFile.requireVersion(json, "version", FORMAT).string("log")),
                        folder.resolve(id)));
    }

    /** Returns the room with this log, or {@code null} if none was convened. */
    public @Nullable ConvenedRoom findByLog(Path log) {
        return all().stream().filter(room -> room.log().equals(log)).findFirst().orElse(null);
    }

    /** Returns the rooms whose records can be read, so that one damaged record stops no other room. */
    public List<ConvenedRoom> all() {
        List<ConvenedRoom> rooms = new ArrayList<>();
        for (String id : requireNonNullElse(folder.toFile().list(), new String[0])) {
            try {
                ConvenedRoom room = find(id);
                if (room != null) {
                    rooms.add(room);
                }
            } catch (RoomyxException damaged) {
                // Asking for this room by its id reports the damage.
            }
        }
        return rooms;
    }
}
