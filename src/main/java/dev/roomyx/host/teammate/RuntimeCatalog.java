package dev.roomyx.host.teammate;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Describes the agent runtimes of the config, so that an owner can choose one for a new agent. */
@Service
public final class RuntimeCatalog {
    private final CurrentConfig config;
    private final Surroundings surroundings;

    RuntimeCatalog(CurrentConfig config, Surroundings surroundings) {
        this.config = config;
        this.surroundings = surroundings;
    }

    /** The result of {@code get_capabilities}: what each runtime supports, or why it is unavailable. */
    JsonObject describe() {
        List<JsonObject> runtimes =
                config.get().agents().values().stream().map(this::describe).toList();
        return new JsonObject().put("agent_runtimes", runtimes);
    }

    private JsonObject describe(AgentConfig agent) {
        JsonObject description = new JsonObject()
                .put("id", agent.id())
                .put("provider", agent.provider().id());
        try {
            Set<AgentRuntime.Capability> capabilities =
                    agent.runtime(surroundings).capabilities();
            return description.put(
                    "supports", capabilities.stream().map(Keyword::word).toList());
        } catch (RoomyxException e) {
            return description.put("unavailable", e.getMessage());
        }
    }
}
