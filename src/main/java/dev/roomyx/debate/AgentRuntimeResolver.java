package dev.roomyx.debate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.JsonFile;
import dev.roomyx.storage.Plugins;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the runtime that a ref names: {@code claude-code[:model]}, {@code codex[:model]}, {@code openai:<model>}, or a configured agent's id. */
public final class AgentRuntimeResolver {
    private static final String BUILT_IN = "builtin:";
    private static final List<String> BUILT_IN_REFS = List.of("claude-code", "codex", "openai");

    private final Path config;
    private final Plugins plugins;
    private final Surroundings surroundings;
    private final Map<String, AgentRuntime> byRef = new HashMap<>();

    /** Reads {@code agents[]} from the file {@code config}. An id there wins over a built-in ref. */
    public AgentRuntimeResolver(Path config, Plugins plugins, Surroundings surroundings) {
        this.plugins = plugins;
        this.config = config;
        this.surroundings = surroundings;
    }

    public AgentRuntime find(String ref) {
        return byRef.computeIfAbsent(ref, this::create);
    }

    /** The agent CLIs on the path. With none, the error says how to get one. */
    public List<AgentRuntime> onPath() {
        List<AgentRuntime> found = Stream.of("claude", "codex")
                .filter(program ->
                        FileNames.onPath(program, surroundings.environment().getOrDefault("PATH", "")) != null)
                .map(program -> find(program.replace("claude", "claude-code")))
                .toList();
        if (found.isEmpty()) {
            throw new RoomyxException(
                    "No agent CLI is on PATH. Install Claude Code (`npm install -g @anthropic-ai/claude-code`) or Codex (`npm install -g @openai/codex`),"
                            + " or set OPENAI_BASE_URL to a model server such as Ollama and pass --agent openai:<model>.");
        }
        return found;
    }

    private AgentRuntime create(String ref) {
        AgentRuntime configured = configured(ref);
        if (configured != null) {
            return configured;
        }
        String[] parts = ref.split(":", 2);
        if (!BUILT_IN_REFS.contains(parts[0])) {
            throw new RoomyxException("Unknown agent \"" + ref
                    + "\". Use claude-code[:model], codex[:model], openai:<model>, or an id from agents[] in " + config
                    + ".");
        }
        String model = parts.length == 2 && !parts[1].isBlank() ? parts[1] : null;
        if (parts[0].equals("openai") && model == null) {
            throw new RoomyxException("The agent openai needs a model, as in openai:qwen3.");
        }
        return provider(BUILT_IN + parts[0]).create(new JsonObject().put("model", model), surroundings);
    }

    private @Nullable AgentRuntime configured(String id) {
        List<JsonObject> entries = requireNonNullElse(
                JsonFile.read(config, "config", json -> json.items("agents", JsonObject.class)), List.of());
        for (int index = 0; index < entries.size(); index++) {
            JsonObject entry = entries.get(index);
            if (id.equals(entry.get("id"))) {
                try {
                    AgentProvider provider = provider(entry.string("provider"));
                    return provider.create(
                            entry.has("config") ? entry.object("config") : new JsonObject(), surroundings);
                } catch (InvalidJsonException e) {
                    throw new RoomyxException(
                            "agents[" + index + "] in " + config + " cannot be used: " + e.getMessage() + ".", e);
                }
            }
        }
        return null;
    }

    private AgentProvider provider(String id) {
        return plugins.find(AgentProvider.class, AgentProvider::id, id);
    }
}
