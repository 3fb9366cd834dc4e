package dev.roomyx.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ConvenedRooms;
import dev.roomyx.run.context.ContextText;
import dev.roomyx.text.Keyword;
import dev.roomyx.workspace.Room;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a room's {@link RunSpec} in {@code <log>.seats}.
 *
 * <p>The file is {@code {version, format, agents, seats, personas, context, allow_tools, bounds, lookup_folder, project}}.
 * Each context is {@code {name, text}}, to which an image adds {@code media_type} and its {@code data} in Base64. Personas
 * and context are stored as texts, so a later run does not read their files again.
 */
public final class RunSpecFile {
    private static final int VERSION = 1;
    private static final String NOUN = "list of seats";

    private final RoomLog log;
    private final Path file;
    private final ConvenedRooms convened;

    /** Refers to the file of a room, which need not exist. */
    public RunSpecFile(Room room) {
        this.log = room.log();
        this.file = SidecarFile.SEATS.of(log.path());
        this.convened = room.workspace().convened();
    }

    /** Returns whether a log has the stored spec that every run leaves. */
    public static boolean existsFor(Path log) {
        return Files.exists(SidecarFile.SEATS.of(log));
    }

    /** Returns the format of a room's latest run, or the one that its log shows if that is not stored or cannot be read. */
    public static RunFormat formatOf(RoomLog log) {
        try {
            RunFormat stored = JsonFile.read(
                    SidecarFile.SEATS.of(log.path()),
                    NOUN,
                    json -> Keyword.parse(RunFormat.values(), json.string("format"), "format"));
            return stored != null ? stored : RunFormat.of(log);
        } catch (RoomyxException unreadable) {
            return RunFormat.of(log);
        }
    }

    /** Returns the project that a room belongs to, or {@code null} if that is not stored or cannot be read. */
    public static @Nullable Path projectOf(Path log) {
        try {
            JsonObject json = JsonFile.read(SidecarFile.SEATS.of(log), NOUN, Function.identity());
            return json == null ? null : projectIn(json);
        } catch (RoomyxException | InvalidPathException damaged) {
            // Continuing that room reports the damage. It must not stop the search for another.
            return null;
        }
    }

    /**
     * Reads the spec, or returns {@code null} if the room has had no run.
     *
     * @throws RoomyxException if the file is damaged
     */
    public @Nullable RunSpec read() {
        return JsonFile.read(file, NOUN, this::fromJson);
    }

    /** Replaces the file. It holds the context, so only its owner can read it. */
    void write(RunSpec spec) {
        SeatSettings seats = spec.seats();
        JsonObject json = new JsonObject()
                .put("version", VERSION)
                .put("format", spec.format().word())
                .put("agents", seats.agents())
                .put("seats", JsonObject.copyOf(seats.seats()))
                .put("personas", JsonObject.copyOf(seats.personas()))
                .put("context", seats.context())
                .put("allow_tools", seats.allowTools())
                .put("bounds", spec.bounds())
                .put("lookup_folder", spec.lookupFolder())
                .put("project", Objects.toString(spec.project(), null));
        AtomicFile.at(file).ownerOnly().write(Json.pretty(json) + "\n");
    }

    private RunSpec fromJson(JsonObject json) {
        JsonFile.requireVersion(json, "version", VERSION);
        SeatSettings seats = new SeatSettings(
                json.strings("agents"),
                json.stringMap("seats"),
                json.stringMap("personas"),
                json.list("context", ContextText::fromJson),
                json.isTrue("allow_tools"));
        if (!json.has("format")) {
            return withConvenedFolder(seats, projectIn(json));
        }
        RunFormat format = Keyword.find(RunFormat.values(), json.string("format"));
        if (format == null) {
            throw new InvalidJsonException("this release does not know the format \"" + json.string("format") + "\"");
        }
        return new RunSpec(
                format,
                seats,
                RunBounds.fromJson(json.object("bounds")),
                projectIn(json),
                json.optionalString("lookup_folder"));
    }

    /** Completes a file without a format. The release that wrote it kept the format and the bounds in a convened room's folder. */
    private RunSpec withConvenedFolder(SeatSettings seats, @Nullable Path project) {
        ConvenedRoom room = convened.findByLog(log.path());
        if (room == null) {
            return new RunSpec(RunFormat.of(log), seats, RunBounds.NONE, project, null);
        }
        RunFormat format = Files.exists(room.folder().resolve("quick")) ? RunFormat.QUICK : RunFormat.of(log);
        RunBounds bounds = JsonFile.read(room.folder().resolve("bounds.json"), "bounds", RunBounds::fromJson);
        if (bounds != null && seats.seats().containsValue(SeatSettings.OUTSIDE)) {
            bounds = bounds.withTimeForAPerson();
        }
        return new RunSpec(format, seats, requireNonNullElse(bounds, RunBounds.NONE), project, null);
    }

    private static @Nullable Path projectIn(JsonObject json) {
        String project = json.optionalString("project");
        return project == null ? null : Path.of(project);
    }
}
