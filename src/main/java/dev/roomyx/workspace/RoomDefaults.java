package dev.roomyx.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Roster;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The seats and bounds that a project's rooms get unless flags say otherwise, from {@code "rooms"} in its config. The config may
 * have come with a cloned repository, so it can name agents only by ref, and cannot give them tools.
 *
 * @param agents the refs that the seats take in turn
 * @param seats refs for single seats, by participant id
 * @param misplacedKeys the config's top-level keys that look like such settings, and have no effect there
 */
public record RoomDefaults(
        List<String> agents, Map<String, String> seats, RunLimits limits, List<String> misplacedKeys) {
    private static final RoomDefaults NONE = new RoomDefaults(List.of(), Map.of(), RunLimits.DEFAULT, List.of());
    private static final List<String> KEYS =
            List.of("agents", "seats", "maxRounds", "maxTokens", "maxCost", "maxMinutes", "turnTimeout");

    /**
     * Reads a project's config, which need not exist.
     *
     * @throws RoomyxException if it is invalid
     */
    public static RoomDefaults read(Path config) {
        return requireNonNullElse(JsonFile.read(config, "config", RoomDefaults::fromJson), NONE);
    }

    /** Like {@link #read}, for a config whose text has been read from elsewhere. */
    public static RoomDefaults parse(String text, Path config) {
        return JsonFile.parse(text, config, "config", RoomDefaults::fromJson);
    }

    private static RoomDefaults fromJson(JsonObject config) {
        JsonObject json = config.has("rooms") ? config.object("rooms") : new JsonObject();
        json.allowOnly(KEYS);
        Map<String, String> seats = new LinkedHashMap<>();
        JsonObject seatsJson = json.has("seats") ? json.object("seats") : new JsonObject();
        seatsJson.keys().forEach(id -> seats.put(id, seatsJson.nonEmptyString(id)));
        RunLimits limits = RunLimits.DEFAULT.with(
                json.optionalInteger("maxRounds", 1),
                json.optionalInteger("maxTokens", 1),
                positive(json, "maxCost"),
                positive(json, "maxMinutes"),
                positive(json, "turnTimeout"));
        return new RoomDefaults(json.strings("agents"), seats, limits, misplacedKeysOf(config));
    }

    private static List<String> misplacedKeysOf(JsonObject config) {
        return config.keys().stream()
                .filter(key -> KEYS.contains(key) || key.equals("room"))
                .toList();
    }

    private static @Nullable Double positive(JsonObject json, String key) {
        Double value = json.optionalNumber(key);
        if (value != null && value <= 0) {
            throw new InvalidJsonException("\"" + key + "\" must be above 0");
        }
        return value;
    }

    /** The seats as settings for a room with this roster. Ids that it does not have are left out, since rosters differ. */
    public SeatSettings settingsFor(Roster roster) {
        Map<String, String> ofRoster = new LinkedHashMap<>(seats);
        ofRoster.keySet().retainAll(roster.ids());
        return new SeatSettings(agents, ofRoster, Map.of(), List.of(), false);
    }
}
