package dev.roomyx.debate.seat;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEntry;
import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.openai.ModelDiscovery;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.PluginLoader;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.JsonFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runtime that a ref names: {@code claude-code[:model]}, {@code codex[:model]}, {@code openai:<model>},
 * {@code ollama:<model>}, or a configured agent's id.
 */
public final class AgentRuntimeResolver {
    private static final String INSTALL_A_CLI =
            "Install Claude Code (`npm install -g @anthropic-ai/claude-code`) or Codex (`npm install -g @openai/codex`),";
    private static final String BUILT_IN = "builtin:";
    private static final List<String> BUILT_IN_REFS = List.of("claude-code", "codex", "openai", "ollama");
    private static final List<String> NEED_A_MODEL = List.of("openai", "ollama");

    private final Path config;
    private final PluginLoader plugins;
    private final Surroundings surroundings;

    /** Reads {@code agents[]} from the file {@code config}. An id there wins over a built-in ref. */
    public AgentRuntimeResolver(Path config, PluginLoader plugins, Surroundings surroundings) {
        this.plugins = plugins;
        this.config = config;
        this.surroundings = surroundings;
    }

    /** The refs of the agent CLIs on the path. With none, the error says how to get one. */
    public List<String> onPath() {
        List<String> found = programsOnPath();
        if (found.isEmpty()) {
            throw new RoomyxException(
                    "No agent CLI is on PATH. " + INSTALL_A_CLI
                            + " pass --agent ollama:<model> for a model of Ollama's, or set OPENAI_BASE_URL to a model server and pass --agent openai:<model>.");
        }
        return found;
    }

    private List<String> programsOnPath() {
        return Stream.of("claude", "codex")
                .filter(program ->
                        FileNames.onPath(program, surroundings.environment().getOrDefault("PATH", "")) != null)
                .map(program -> program.replace("claude", "claude-code"))
                .toList();
    }

    /**
     * The refs of the first of these that there is: the agent CLIs on the path, a model at {@code OPENAI_BASE_URL}, or a
     * model of a running Ollama. They are not mixed, so that a small local model does not vote beside large ones unasked.
     *
     * @throws RoomyxException if there is none, with ways to get one
     */
    public List<String> findAvailable() {
        List<String> programs = programsOnPath();
        if (!programs.isEmpty()) {
            return programs;
        }
        ModelDiscovery models = new ModelDiscovery(surroundings.environment());
        String served = models.ofOpenAiServer();
        if (served != null) {
            return List.of("openai:" + served);
        }
        String local = models.ofOllama();
        if (local != null) {
            return List.of("ollama:" + local);
        }
        throw new RoomyxException(
                "No agent CLI is on PATH, OPENAI_BASE_URL is not set, and no Ollama with a chat model is running. "
                        + INSTALL_A_CLI + " start Ollama and pull a model, or set OPENAI_BASE_URL to a model server.");
    }

    /** Makes the runtime, or says why the ref names none. */
    public PricedAgent find(String ref) {
        PricedAgent configured = configured(ref);
        if (configured != null) {
            return configured;
        }
        String[] parts = ref.split(":", 2);
        if (!BUILT_IN_REFS.contains(parts[0])) {
            throw new RoomyxException("Unknown agent \"" + ref
                    + "\". Use claude-code[:model], codex[:model], openai:<model>, ollama:<model>, or an id from agents[] in "
                    + config
                    + ".");
        }
        String model = parts.length == 2 && !parts[1].isBlank() ? parts[1] : null;
        if (NEED_A_MODEL.contains(parts[0]) && model == null) {
            throw new RoomyxException("The agent " + parts[0] + " needs a model, as in " + parts[0] + ":qwen3.");
        }
        return new PricedAgent(
                provider(BUILT_IN + parts[0]).create(new JsonObject().put("model", model), surroundings), null);
    }

    private @Nullable PricedAgent configured(String id) {
        List<JsonObject> entries = requireNonNullElse(
                JsonFile.read(config, "config", json -> json.items("agents", JsonObject.class)), List.of());
        for (int index = 0; index < entries.size(); index++) {
            JsonObject entry = entries.get(index);
            if (id.equals(entry.get("id"))) {
                try {
                    AgentEntry agent = new AgentEntry(entry);
                    return new PricedAgent(agent.provider(plugins).create(agent.config(), surroundings), agent.price());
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
