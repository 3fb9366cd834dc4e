package dev.roomyx.host.config;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEntry;
import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.channel.ChannelProvider;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig.ChannelConfig;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.PluginLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Checks a config, and says where in it each problem is. */
final class ConfigReader {
    /** A clause that starts with a JSON path. */
    static final class ConfigException extends RoomyxException {
        private static final long serialVersionUID = 1L;

        ConfigException(String path, String problem) {
            super(path + ": " + problem);
        }
    }

    private final PluginLoader plugins;
    private final Path home;
    private final Surroundings surroundings;
    private final Map<String, AgentConfig> agents = new LinkedHashMap<>();
    private final Map<String, DispatcherConfig> dispatchers = new LinkedHashMap<>();

    ConfigReader(PluginLoader plugins, Path home, Surroundings surroundings) {
        this.plugins = plugins;
        this.home = home;
        this.surroundings = surroundings;
    }

    HostConfig read(JsonObject json) {
        refuseRetired(json, "", "codex", "Move it into an agents[] entry with the provider builtin:codex");
        forEachItem(
                json, "", "agents", (agent, path) -> addUnique(agents, readAgent(agent, path), AgentConfig::id, path));
        forEachItem(
                json,
                "",
                "dispatchers",
                (dispatcher, path) ->
                        addUnique(dispatchers, readDispatcher(dispatcher, path), DispatcherConfig::id, path));
        long live = readAt(
                "max_live_runtimes", () -> requireNonNullElse(json.optionalInteger("max_live_runtimes", 1), 32L));
        return new HostConfig(agents, dispatchers, (int) Math.min(live, Integer.MAX_VALUE));
    }

    private AgentConfig readAgent(JsonObject json, String path) {
        AgentEntry entry = new AgentEntry(json);
        AgentProvider provider = readAt(path + ".provider", () -> entry.provider(plugins));
        JsonObject config = entry.config();
        String id = entry.id();
        return readAt(path + ".config", () -> {
            AgentConfig agent = new AgentConfig(
                    id,
                    provider,
                    config,
                    Duration.ofMillis(requireNonNullElse(config.optionalInteger("turn_timeout_ms", 1), 600_000L)));
            capabilitiesOf(agent);
            return agent;
        });
    }

    /** A program that is missing is no fault of the config: it fails the agents that need it, and no others. */
    private Set<AgentRuntime.Capability> capabilitiesOf(AgentConfig agent) {
        try {
            return agent.runtime(surroundings).capabilities();
        } catch (InvalidJsonException e) {
            throw e;
        } catch (RoomyxException unavailable) {
            return EnumSet.allOf(AgentRuntime.Capability.class);
        }
    }

    private DispatcherConfig readDispatcher(JsonObject json, String path) {
        refuseRetired(json, path + ".", "feishu", "Move it into a channels[] entry with the provider builtin:feishu");
        refuseRetired(json, path + ".", "codex", "Move it into an agents[] entry, and name that in agentRuntime");
        refuseRetired(json, path + ".", "runtime", "Move it into an agents[] entry, and name that in agentRuntime");
        String id = json.string("id");
        if (id.matches("(?i)host\\.(db|lock).*")) {
            throw new ConfigException(path + ".id", "the host's own files have that name; choose another");
        }
        if (!id.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
            throw new ConfigException(
                    path + ".id", "it names a folder, so use up to 64 letters, digits, dots, dashes and underscores");
        }
        if (json.has("enabled") && !(json.get("enabled") instanceof Boolean)) {
            throw new ConfigException(path + ".enabled", "it must be true or false");
        }
        boolean enabled = !json.has("enabled") || json.isTrue("enabled");
        return new DispatcherConfig(
                id,
                readAt(path + ".cwd", () -> folder(json.nonEmptyString("cwd"), enabled)),
                enabled,
                readAt(path + ".agentRuntime", () -> requireAgentWithTools(json.string("agentRuntime"))),
                readChannels(json, path),
                readAt(
                        path + ".skill_roots",
                        () -> json.strings("skill_roots").stream()
                                .map(this::skillRoot)
                                .toList()));
    }

    private String requireAgentWithTools(String id) {
        AgentConfig agent = agents.get(id);
        if (agent == null) {
            throw new InvalidJsonException("there is no agent \"" + id + "\"; add it to agents[], which has: "
                    + String.join(", ", agents.keySet()));
        }
        if (!capabilitiesOf(agent).contains(AgentRuntime.Capability.MCP)) {
            throw new InvalidJsonException(
                    "the agent \"" + id + "\" only talks, and a dispatcher needs tools; use Claude Code or Codex");
        }
        return id;
    }

    private List<ChannelConfig> readChannels(JsonObject dispatcher, String parent) {
        if (!dispatcher.has("channels")) {
            return List.of(new ChannelConfig(
                    "local",
                    plugins.find(ChannelProvider.class, ChannelProvider::id, "builtin:local"),
                    new JsonObject()));
        }
        Map<String, ChannelConfig> byId = new LinkedHashMap<>();
        forEachItem(dispatcher, parent + ".", "channels", (json, path) -> {
            ChannelProvider provider = readAt(
                    path + ".provider",
                    () -> plugins.find(ChannelProvider.class, ChannelProvider::id, json.string("provider")));
            if (byId.values().stream()
                    .anyMatch(channel -> channel.provider().id().equals(provider.id()))) {
                throw new ConfigException(
                        path + ".provider", provider.id() + " is repeated; a dispatcher has one channel of each kind");
            }
            JsonObject config = json.has("config") ? json.object("config") : new JsonObject();
            addUnique(
                    byId,
                    new ChannelConfig(json.nonEmptyString("id"), provider, readAt(path + ".config", () -> {
                        provider.check(config);
                        return config;
                    })),
                    ChannelConfig::id,
                    path);
        });
        return List.copyOf(byId.values());
    }

    private Path skillRoot(String text) {
        Path root = folder(text, true);
        RoleSkills.ALL.stream()
                .filter(name -> Files.exists(root.resolve(name)))
                .findFirst()
                .ifPresent(name -> {
                    throw new InvalidJsonException(root.resolve(name) + " would shadow a bundled skill; rename it");
                });
        return root;
    }

    /** Reads only each dispatcher's {@code cwd}, so that a fault anywhere else in the config does not matter. */
    static List<Path> readDispatcherFolders(JsonObject json, Path home) {
        List<Path> folders = new ArrayList<>();
        forEachItem(
                json,
                "",
                "dispatchers",
                (dispatcher, path) -> folders.add(absolutePath(dispatcher.nonEmptyString("cwd"), home)));
        return folders;
    }

    private Path folder(String text, boolean mustExist) {
        Path folder = absolutePath(text, home);
        if (mustExist && !Files.isDirectory(folder)) {
            throw new InvalidJsonException("there is no folder " + folder + "; create it");
        }
        return folder;
    }

    private static Path absolutePath(String text, Path home) {
        boolean inHome = text.equals("~") || text.startsWith("~/");
        if ((!inHome && !text.startsWith("/")) || text.contains("\0")) {
            throw new InvalidJsonException("\"" + text + "\" must be an absolute path, or start with ~/");
        }
        return Path.of(inHome ? home + text.substring(1) : text).normalize();
    }

    private static void refuseRetired(JsonObject json, String prefix, String key, String advice) {
        if (json.has(key)) {
            throw new ConfigException(prefix + key, "this shape is retired. " + advice);
        }
    }

    private static <T> void addUnique(Map<String, T> all, T item, Function<T, String> id, String path) {
        if (all.putIfAbsent(id.apply(item), item) != null) {
            throw new ConfigException(path + ".id", "\"" + id.apply(item) + "\" is repeated; give each its own");
        }
    }

    private static void forEachItem(JsonObject parent, String prefix, String key, BiConsumer<JsonObject, String> read) {
        List<JsonObject> items =
                readAt(prefix + key, () -> parent.has(key) ? parent.list(key, JsonObject::toJson) : List.of());
        for (int index = 0; index < items.size(); index++) {
            String path = prefix + key + "[" + index + "]";
            try {
                read.accept(items.get(index), path);
            } catch (InvalidJsonException e) {
                throw new ConfigException(path, e.getMessage());
            }
        }
    }

    private static <T> T readAt(String path, Supplier<T> read) {
        try {
            return read.get();
        } catch (InvalidJsonException e) {
            throw new ConfigException(path, e.getMessage());
        }
    }
}
