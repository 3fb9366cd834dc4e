package dev.roomyx.workspace;

import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Roster;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.registry.ProjectLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The seats and bounds that rooms get unless flags say otherwise, from {@code "rooms"} in the project's config and in the home
 * config under it. A project's config may have come with a cloned repository, so these settings name agents only by ref, and
 * cannot give them tools.
 */
public final class RoomDefaults {
    private static final List<String> KEYS =
            List.of("agents", "seats", "maxRounds", "maxTokens", "maxCost", "maxMinutes", "turnTimeout");

    /** What one config says. Its bounds replace those of the limits that they are applied to. */
    private record Layer(
            Path file,
            List<String> agents,
            Map<String, String> seats,
            UnaryOperator<RunLimits> bounds,
            List<String> misplacedKeys) {}

    /** The topmost comes first. */
    private final List<Layer> layers;

    private RoomDefaults(List<Layer> layers) {
        this.layers = layers;
    }

    /**
     * Reads a project's config over the home config. Neither need exist, and they may be the same file.
     *
     * @throws RoomyxException if one is invalid
     */
    public static RoomDefaults read(Path projectConfig, Path home) {
        RoomDefaults user = ofHome(home);
        if (FileNames.real(projectConfig)
                .equals(FileNames.real(ProjectLayout.in(home).config()))) {
            return user;
        }
        return readOne(projectConfig, false).over(user);
    }

    /** Reads the home config alone. */
    public static RoomDefaults ofHome(Path home) {
        return readOne(ProjectLayout.in(home).config(), true);
    }

    /** Reads a project's config alone, from a text that has been taken from elsewhere. */
    public static RoomDefaults parse(String text, Path config) {
        return JsonFile.parse(text, config, "config", json -> fromJson(json, config, false));
    }

    private static RoomDefaults readOne(Path file, boolean isHome) {
        return requireNonNullElseGet(
                JsonFile.read(file, "config", json -> fromJson(json, file, isHome)),
                () -> fromJson(new JsonObject(), file, isHome));
    }

    private static RoomDefaults fromJson(JsonObject config, Path file, boolean isHome) {
        JsonObject json = config.has("rooms") ? config.object("rooms") : new JsonObject();
        json.allowOnly(KEYS);
        Map<String, String> seats = new LinkedHashMap<>();
        JsonObject seatsJson = json.has("seats") ? json.object("seats") : new JsonObject();
        seatsJson.keys().forEach(id -> seats.put(id, seatsJson.nonEmptyString(id)));
        return new RoomDefaults(List.of(
                new Layer(file, json.strings("agents"), seats, boundsIn(json), misplacedKeysOf(config, isHome))));
    }

    private static UnaryOperator<RunLimits> boundsIn(JsonObject json) {
        Long rounds = json.optionalInteger("maxRounds", 1);
        Long tokens = json.optionalInteger("maxTokens", 1);
        Double cost = positive(json, "maxCost");
        Double minutes = positive(json, "maxMinutes");
        Double turnSeconds = positive(json, "turnTimeout");
        return under -> under.with(rounds, tokens, cost, minutes, turnSeconds);
    }

    private static List<String> misplacedKeysOf(JsonObject config, boolean isHome) {
        boolean definesAgents =
                isHome && config.items("agents", JsonObject.class).equals(config.get("agents"));
        return config.keys().stream()
                .filter(key -> KEYS.contains(key) || key.equals("room"))
                .filter(key -> !(definesAgents && key.equals("agents")))
                .toList();
    }

    private static @Nullable Double positive(JsonObject json, String key) {
        Double value = json.optionalNumber(key);
        if (value != null && value <= 0) {
            throw new InvalidJsonException("\"" + key + "\" must be above 0");
        }
        return value;
    }

    /**
     * Returns these defaults, with each key that they lack or leave empty taken from {@code under}. Defaults that name their own
     * agents take no single seats from it either, as those would replace the agents that they chose.
     */
    public RoomDefaults over(RoomDefaults under) {
        return new RoomDefaults(
                Stream.concat(layers.stream(), under.layers.stream()).toList());
    }

    /** Returns the refs that the seats take in turn. */
    public List<String> agents() {
        return agentsLayer().agents();
    }

    /** Returns the config that {@link #agents} come from, or the topmost one if there are none. */
    public Path agentsFile() {
        return agentsLayer().file();
    }

    /** Returns the refs for single seats, by participant id. */
    public Map<String, String> seats() {
        return seatsLayer().seats();
    }

    /** Returns the config that {@link #seats} come from, if there are any. */
    public Path seatsFile() {
        return seatsLayer().file();
    }

    private Layer agentsLayer() {
        return topmost(layer -> !layer.agents().isEmpty());
    }

    private Layer seatsLayer() {
        return topmost(layer -> !layer.seats().isEmpty() || !layer.agents().isEmpty());
    }

    private Layer topmost(Predicate<Layer> decides) {
        return layers.stream().filter(decides).findFirst().orElse(layers.get(0));
    }

    public RunLimits limits() {
        RunLimits limits = RunLimits.DEFAULT;
        for (int index = layers.size() - 1; index >= 0; index--) {
            limits = layers.get(index).bounds().apply(limits);
        }
        return limits;
    }

    /** Returns the topmost config's top-level keys that look like these settings, and have no effect there. */
    public List<String> misplacedKeys() {
        return layers.get(0).misplacedKeys();
    }

    /**
     * Returns a warning for each misplaced key of every config.
     *
     * @param nameOf shows a file to the user
     */
    public List<String> warnings(Function<Path, String> nameOf) {
        List<String> warnings = new ArrayList<>();
        for (Layer layer : layers) {
            for (String key : layer.misplacedKeys()) {
                String ownAgents = key.equals("agents") ? " Only the home config defines agents of your own." : "";
                warnings.add("Warning: \"" + key + "\" in " + nameOf.apply(layer.file())
                        + " has no effect. Seats and bounds go under \"rooms\"." + ownAgents);
            }
        }
        return warnings;
    }

    /** The seats as settings for a room with this roster. Ids that it does not have are left out, since rosters differ. */
    public SeatSettings settingsFor(Roster roster) {
        Map<String, String> ofRoster = new LinkedHashMap<>(seats());
        ofRoster.keySet().retainAll(roster.ids());
        return new SeatSettings(agents(), ofRoster, Map.of(), List.of(), false);
    }

    /** Returns the refs for a room with this roster, by the config that names them. */
    public Map<Path, List<String>> refsByFile(Roster roster) {
        Map<Path, List<String>> refs = new LinkedHashMap<>();
        refs.put(agentsFile(), new ArrayList<>(agents()));
        refs.computeIfAbsent(seatsFile(), file -> new ArrayList<>())
                .addAll(settingsFor(roster).seats().values());
        return refs;
    }
}
