package dev.roomyx.agent;

import dev.roomyx.agent.openai.OllamaProvider;
import dev.roomyx.json.JsonObject;
import java.util.function.Supplier;

class OllamaRuntimeTest extends AgentRuntimeContract {
    @Override
    protected AgentRuntime create(Supplier<Surroundings> surroundings) {
        environment.put("OLLAMA_HOST", model.url());
        return new OllamaProvider().create(new JsonObject().put("model", "qwen3:8b"), surroundings.get());
    }
}
