package dev.roomyx.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.workspace.Room;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the rooms that a user has run, in all projects. It has a file for each room in the home folder, so that adding or
 * removing one needs no lock.
 *
 * <p>That file is {@code ~/.roomyx/rooms/index/<id>.json}, and holds {@code {version, log, registry, project}}.
 */
public final class RoomIndex {
    private static final int VERSION = 1;

    private static final String SUFFIX = ".json";
    private static final Pattern PLAIN_ID = Pattern.compile("[\\w-]{1,64}");

    /**
     * A room in the index.
     *
     * @param registry the registry of its last run
     * @param project the project of its {@link RunSpec}, which is repeated here so that a listing need not read the room's context
     */
    public record Entry(
            String id, Path log, Path registry, @Nullable Path project) {}

    private final Path home;

    public RoomIndex(Path home) {
        this.home = home;
    }

    /** Adds a room. It gives up if the home folder cannot be written to, as in an agent's sandbox. */
    void add(Room room, @Nullable Path project) {
        JsonObject json = new JsonObject()
                .put("version", VERSION)
                .put("log", room.log().path().toString())
                .put("registry", room.workspace().registry().file().toString())
                .put("project", Objects.toString(project, null));
        try {
            ProjectLayout.privateIn(home);
            FileNames.createPrivateFolder(folder());
            AtomicFile.at(fileOf(room.id())).ownerOnly().disposable().write(Json.pretty(json) + "\n");
        } catch (RoomyxException readOnly) {
            // The room's own project still lists it.
        }
    }

    /** Returns the rooms whose files can be read. */
    public List<Entry> entries() {
        return Stream.of(requireNonNullElse(folder().toFile().list(), new String[0]))
                .filter(name -> name.endsWith(SUFFIX))
                .flatMap(name -> find(name.substring(0, name.length() - SUFFIX.length())).stream())
                .toList();
    }

    /** Returns the room with this id, unless it has no file that can be read. */
    public Optional<Entry> find(String id) {
        if (!PLAIN_ID.matcher(id).matches()) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(JsonFile.read(fileOf(id), "index entry", json -> entryIn(json, id)));
        } catch (RoomyxException | InvalidPathException damaged) {
            // The room's own project still lists it.
            return Optional.empty();
        }
    }

    private static Entry entryIn(JsonObject json, String id) {
        String project = JsonFile.requireVersion(json, "version", VERSION).optionalString("project");
        return new Entry(
                id,
                Path.of(json.nonEmptyString("log")),
                Path.of(json.nonEmptyString("registry")),
                project == null ? null : Path.of(project));
    }

    /** Removes the room with this id, if it is listed. */
    public void remove(String id) {
        if (PLAIN_ID.matcher(id).matches()) {
            FileNames.delete(fileOf(id));
        }
    }

    private Path fileOf(String id) {
        return folder().resolve(id + SUFFIX);
    }

    private Path folder() {
        return ProjectLayout.in(home).directory().resolve("rooms/index");
    }
}
