package dev.roomyx.host.config;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.PluginLoader;
import dev.roomyx.storage.JsonFile;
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
    private static final Pattern SECRET =
            Pattern.compile("(?i)secret|token|password|credential|authorization|key(?!_env)");

    /** Reads the root's config. An error names the JSON path and the mend. */
    public static HostConfig load(HostRoot root, Path home, Map<String, String> environment) {
        return check(read(root), root.config().toString(), root, home, environment);
    }

    /** Checks a config that an error calls by {@code name}. */
    public static HostConfig check(
            JsonObject json, String name, HostRoot root, Path home, Map<String, String> environment) {
        try {
            return new ConfigReader(
                            new PluginLoader(root.plugins()), home, new Surroundings(environment, process -> {}))
                    .read(json);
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
            JsonObject copy = new JsonObject();
            object.keys().stream()
                    .filter(object::has)
                    .forEach(name -> copy.put(
                            name, redact(key.equals("extra_env") ? "secret" : name, requireNonNull(object.get(name)))));
            return copy;
        }
        if (value instanceof List<?> items) {
            boolean secretArguments =
                    key.equals("extra_args") && SECRET.matcher(items.toString()).find();
            return items.stream()
                    .filter(Objects::nonNull)
                    .map(item -> redact(secretArguments ? "secret" : key, item))
                    .toList();
        }
        return SECRET.matcher(key).find() ? "[hidden]" : value;
    }

    /** The agent with this id. An error lists the choices. */
    public AgentConfig agent(String id) {
        return lookUp(agents, id, "agent runtime");
    }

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
