package dev.roomyx.run;

import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.run.context.ContextText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a room's {@link SeatSettings} and its project in {@code <log>.seats}, so that a run continues without its flags. */
public final class RunSpecFile {
    private static final int FORMAT = 1;
    private static final String NOUN = "list of seats";

    private final Path log;

    public RunSpecFile(Path log) {
        this.log = log;
    }

    /** The settings of the room's last run, or {@code null} if none are stored. A damaged file is an error. */
    public @Nullable SeatSettings read() {
        return JsonFile.read(SidecarFile.SEATS.of(log), NOUN, RunSpecFile::fromJson);
    }

    /** The project in which the room was first run, or {@code null} if that is not stored. */
    public @Nullable Path readProject() {
        String project = JsonFile.read(SidecarFile.SEATS.of(log), NOUN, json -> json.optionalString("project"));
        return project == null ? null : Path.of(project);
    }

    /**
     * Replaces the file. It holds the context, so only its owner can read it.
     *
     * @param project the project of this run, which is stored unless the room has one that still exists
     */
    public void write(SeatSettings settings, Path project) {
        Path earlier = readProject();
        Path own = earlier != null && Files.isDirectory(earlier) ? earlier : project;
        JsonObject json = new JsonObject()
                .put("version", FORMAT)
                .put("agents", settings.agents())
                .put("seats", JsonObject.copyOf(settings.seats()))
                .put("personas", JsonObject.copyOf(settings.personas()))
                .put("context", settings.context())
                .put("allow_tools", settings.allowTools())
                .put("project", own.toString());
        AtomicFile.at(SidecarFile.SEATS.of(log)).ownerOnly().write(Json.pretty(json) + "\n");
    }

    private static SeatSettings fromJson(JsonObject json) {
        JsonFile.requireVersion(json, "version", FORMAT);
        return new SeatSettings(
                json.strings("agents"),
                textsByKey(json.object("seats")),
                textsByKey(json.object("personas")),
                json.list("context", ContextText::fromJson),
                json.isTrue("allow_tools"));
    }

    private static Map<String, String> textsByKey(JsonObject json) {
        Map<String, String> texts = new LinkedHashMap<>();
        json.keys().forEach(key -> texts.put(key, json.string(key)));
        return texts;
    }
}
