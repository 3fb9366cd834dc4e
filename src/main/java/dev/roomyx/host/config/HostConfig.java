package dev.roomyx.host.config;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.platform.process.PluginLoader;
import dev.roomyx.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The operator's {@code config.json}, checked.
 *
 * @param maxLiveRuntimes how many teammates may have a process at once
 */
public record HostConfig(
        Map<String, AgentConfig> agents, Map<String, DispatcherConfig> dispatchers, int maxLiveRuntimes) {
    /** A key that {@link #SECRET} matches, for values that are hidden whatever their own key is. */
    private static final String ALWAYS_SECRET = "secret";

    private static final Pattern SECRET =
            Pattern.compile("(?i)secret|token|password|credential|authorization|key(?!_env)");

    /**
     * Reads and checks the root's config.
     *
     * @throws RoomyxException if it is missing or has a fault. The message names the JSON path, and what to change.
     */
    public static HostConfig load(HostRoot root, Path home, Map<String, String> environment) {
        return check(read(root), root.config().toString(), root, home, environment);
    }

    /** Like {@link #load}, for a config that is in no file yet. An error calls it by {@code name}. */
    public static HostConfig check(
            JsonObject json, String name, HostRoot root, Path home, Map<String, String> environment) {
        Surroundings surroundings = new Surroundings(environment, process -> {});
        try {
            return new ConfigReader(new PluginLoader(root.plugins()), home, surroundings).read(json);
        } catch (ConfigReader.ConfigException e) {
            throw new RoomyxException("In " + name + ", " + e.getMessage() + ".", e);
        }
    }

    /**
     * The dispatchers' working directories, also from a config that has other faults. Without a config there are none.
     *
     * @throws RoomyxException if the file is no JSON, or a dispatcher has no valid {@code cwd}
     */
    public static List<Path> dispatcherFolders(HostRoot root, Path home) {
        if (Files.notExists(root.config())) {
            return List.of();
        }
        try {
            return ConfigReader.readDispatcherFolders(read(root), home);
        } catch (ConfigReader.ConfigException e) {
            throw new RoomyxException("In " + root.config() + ", " + e.getMessage() + ".", e);
        }
    }

    /** The file as it is, with every value that may be a secret hidden. */
    public static Object redacted(HostRoot root) {
        return redact("", read(root));
    }

    private static JsonObject read(HostRoot root) {
        JsonObject json = JsonFile.read(root.config(), "config", JsonObject::toJson);
        if (json == null) {
            throw new RoomyxException(
                    "There is no config at " + root.config() + ". Run `roomyx host onboard`, or write one such as:\n"
                            + Resources.text("host/example.json").strip());
        }
        return json;
    }

    private static Object redact(String key, Object value) {
        if (value instanceof JsonObject object) {
            return redactMembers(object, key.equals("extra_env"));
        }
        if (value instanceof List<?> items) {
            // An argument that names a secret may be followed by its value, so all of them are hidden.
            boolean secretArguments =
                    key.equals("extra_args") && SECRET.matcher(items.toString()).find();
            String itemKey = secretArguments ? ALWAYS_SECRET : key;
            return items.stream()
                    .filter(Objects::nonNull)
                    .map(item -> redact(itemKey, item))
                    .toList();
        }
        return SECRET.matcher(key).find() ? "[hidden]" : value;
    }

    private static JsonObject redactMembers(JsonObject object, boolean allSecret) {
        JsonObject copy = new JsonObject();
        for (String name : object.keys()) {
            Object member = object.get(name);
            if (member != null) {
                copy.put(name, redact(allSecret ? ALWAYS_SECRET : name, member));
            }
        }
        return copy;
    }

    /** The agent with this id. An error lists the choices. */
    public AgentConfig agent(String id) {
        return lookUp(agents, id, "agent runtime");
    }

    /** The dispatcher with this id. An error lists the choices. */
    public DispatcherConfig dispatcher(String id) {
        return lookUp(dispatchers, id, "dispatcher");
    }

    private static <T> T lookUp(Map<String, T> all, String id, String noun) {
        T found = all.get(id);
        if (found == null) {
            throw new RoomyxException(
                    "Unknown " + noun + " \"" + id + "\". The config has: " + String.join(", ", all.keySet()) + ".");
        }
        return found;
    }
}
