package dev.roomyx.dispatch;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.claude.ClaudeProvider;
import dev.roomyx.agent.codex.CodexProvider;
import dev.roomyx.agent.openai.OpenAiProvider;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.JsonFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the runtime that a ref names: {@code claude-code[:model]}, {@code codex[:model]}, {@code openai:<model>}, or a configured agent's id. */
public final class Agents {
    private static final String BUILT_IN = "builtin:";
    private static final List<AgentProvider> PROVIDERS =
            List.of(new ClaudeProvider(), new CodexProvider(), new OpenAiProvider());

    private final Path config;
    private final Surroundings surroundings;
    private final Map<String, AgentRuntime> byRef = new HashMap<>();

    /** Reads {@code agents[]} from the file {@code config}, and only for a ref that is not built in. */
    public Agents(Path config, Surroundings surroundings) {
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
        String[] parts = ref.split(":", 2);
        String model = parts.length == 2 && !parts[1].isBlank() ? parts[1] : null;
        AgentProvider provider = provider(BUILT_IN + parts[0]);
        if (provider instanceof OpenAiProvider && model == null) {
            throw new RoomyxException("The agent openai needs a model, as in openai:qwen3.");
        }
        return provider != null ? provider.create(new JsonObject().put("model", model), surroundings) : configured(ref);
    }

    private AgentRuntime configured(String id) {
        List<JsonObject> entries = requireNonNullElse(
                JsonFile.read(config, "config", json -> json.list("agents", JsonObject::toJson)), List.of());
        for (int index = 0; index < entries.size(); index++) {
            JsonObject entry = entries.get(index);
            if (id.equals(entry.get("id"))) {
                try {
                    AgentProvider provider = provider(entry.string("provider"));
                    if (provider == null) {
                        throw new InvalidJsonException("its provider must be one of "
                                + PROVIDERS.stream().map(AgentProvider::id).collect(joining(", ")));
                    }
                    return provider.create(
                            entry.has("config") ? entry.object("config") : new JsonObject(), surroundings);
                } catch (InvalidJsonException e) {
                    throw new RoomyxException(
                            "agents[" + index + "] in " + config + " cannot be used: " + e.getMessage() + ".", e);
                }
            }
        }
        throw new RoomyxException("Unknown agent \"" + id
                + "\". Use claude-code[:model], codex[:model], openai:<model>, or an id from agents[] in " + config
                + ".");
    }

    private static @Nullable AgentProvider provider(String id) {
        return PROVIDERS.stream()
                .filter(provider -> provider.id().equals(id))
                .findFirst()
                .orElse(null);
    }
}
