package dev.roomyx.agent.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEntry;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Price;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.openai.ModelOptions;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.platform.process.PluginLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The agents and prices that the user has defined under {@code agents[]}. An entry can name a command or a URL, so the files
 * must be the user's own, and never a project's. They are read again for each use.
 *
 * @param files the configs, which need not exist. Of two entries with one id, that of the earlier file wins.
 */
record ConfiguredAgents(List<Path> files, PluginLoader plugins) {

    /** An entry, with its place for error messages. */
    private record Entry(JsonObject json, Path file, int index) {
        String id() {
            return json.text("id");
        }

        /** Whether it only gives a price or a model's options to an agent that is built in, or defined elsewhere. */
        boolean isOnlySettings() {
            return !json.has("provider")
                    && json.get("config") instanceof JsonObject config
                    && !config.keys().isEmpty()
                    && config.keys().stream().allMatch(key -> key.equals("price") || ModelOptions.KEYS.contains(key));
        }

        <T extends @Nullable Object> T read(Function<AgentEntry, T> reader) {
            try {
                return reader.apply(new AgentEntry(json));
            } catch (InvalidJsonException e) {
                throw fault(e.getMessage());
            }
        }

        RoomyxException fault(@Nullable String cause) {
            return new RoomyxException("agents[" + index + "] in " + file + " cannot be used: " + cause + ".");
        }
    }

    /** Returns the ids of the agents that are defined. */
    List<String> ids() {
        return entries().stream()
                .filter(entry -> !entry.isOnlySettings())
                .map(Entry::id)
                .distinct()
                .toList();
    }

    /** Makes the runtime of the agent with this id, or returns {@code null} if none is defined. */
    @Nullable
    AgentRuntime runtimeOf(String id, Surroundings surroundings) {
        for (Entry entry : entries()) {
            if (entry.id().equals(id) && !entry.isOnlySettings()) {
                return withOptionsOf(
                        id,
                        options -> entry.read(agent ->
                                agent.provider(plugins).create(agent.config().putAll(options), surroundings)));
            }
        }
        return null;
    }

    /** Makes a runtime with the options that an entry without a provider gives to its ref, which are empty if there is none. */
    AgentRuntime withOptionsOf(String ref, Function<JsonObject, AgentRuntime> factory) {
        return entries().stream()
                .filter(entry -> entry.id().equals(ref))
                .findFirst()
                .filter(Entry::isOnlySettings)
                .map(entry -> entry.read(agent -> factory.apply(agent.config())))
                .orElseGet(() -> factory.apply(new JsonObject()));
    }

    /** Returns the price that is given for a ref, or {@code null} if there is none. */
    @Nullable
    Price priceOf(String ref) {
        for (Entry entry : entries()) {
            if (entry.id().equals(ref)) {
                return entry.<@Nullable Price>read(AgentEntry::price);
            }
        }
        return null;
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (Path file : files) {
            List<Object> items = requireNonNullElse(
                    JsonFile.read(file, "config", json -> json.items("agents", Object.class)), List.of());
            for (int index = 0; index < items.size(); index++) {
                if (items.get(index) instanceof JsonObject json) {
                    entries.add(new Entry(json, file, index));
                }
            }
        }
        for (Entry entry : entries) {
            requireEffect(entry, entries);
        }
        return entries;
    }

    /** Refuses an entry that no ref would ever reach. */
    private static void requireEffect(Entry entry, List<Entry> all) {
        String id = entry.read(AgentEntry::id);
        boolean isDefined = false;
        for (Entry other : all) {
            if (!other.id().equals(id)) {
                continue;
            }
            boolean isEarlierInFile = other.file().equals(entry.file()) && other.index() < entry.index();
            if (isEarlierInFile && other.isOnlySettings() == entry.isOnlySettings()) {
                throw entry.fault("agents[" + other.index() + "] has the id \"" + id + "\" already");
            }
            isDefined |= !other.isOnlySettings();
        }
        if (!isDefined && !AgentRuntimeResolver.isBuiltIn(id)) {
            throw entry.fault("it has no \"provider\", so its id must name another agent, such as codex or"
                    + " ollama:<model>, and \"" + id + "\" names none");
        }
    }
}
