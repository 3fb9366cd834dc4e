package dev.roomyx.debate.seat;

import dev.roomyx.context.ContextText;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.JsonFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a room's {@link SeatSettings} in {@code <log>.seats}, so that a run continues without its flags. */
public final class SeatSettingsFile {
    private static final int FORMAT = 1;

    private final Path log;

    public SeatSettingsFile(Path log) {
        this.log = log;
    }

    /** The settings of the room's last run, or {@code null} if none are stored. A damaged file is an error. */
    public @Nullable SeatSettings read() {
        return JsonFile.read(SidecarFile.SEATS.of(log), "list of seats", SeatSettingsFile::fromJson);
    }

    /** Replaces the file. It holds the context, so no more people can read it than can read the log. */
    public void write(SeatSettings settings) {
        JsonObject json = new JsonObject()
                .put("version", FORMAT)
                .put("agents", settings.agents())
                .put("seats", JsonObject.copyOf(settings.seats()))
                .put("personas", JsonObject.copyOf(settings.personas()))
                .put("context", settings.context())
                .put("allow_tools", settings.allowTools());
        AtomicFile.at(SidecarFile.SEATS.of(log)).asPrivateAs(log).write(Json.pretty(json) + "\n");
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
