package dev.roomyx.host.config;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Price;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One checked entry of {@code agents[]}.
 *
 * @param config the settings that the provider reads
 * @param turnTimeout how long a turn may stay silent
 */
public record AgentConfig(
        String id,
        AgentProvider provider,
        JsonObject config,
        Duration turnTimeout,
        @Nullable Price price) {

    /** Makes the runtime. An inherited {@code CODEX_HOME} is dropped, so that Codex uses the operator's own sign-in. */
    public AgentRuntime runtime(Surroundings surroundings) {
        Map<String, String> environment = new HashMap<>(surroundings.environment());
        environment.remove("CODEX_HOME");
        return provider.create(config, surroundings.withEnvironment(environment));
    }

    /** Runs the runtime's own check, and returns what it found. Keys are hidden in the message of a failure. */
    public String examine(Surroundings surroundings) {
        try {
            return runtime(surroundings).examine();
        } catch (RoomyxException e) {
            throw new RoomyxException(surroundings.overlaidBy(config).redact(e.getMessage()), e);
        }
    }

    /** Whether the other entry has the same provider, settings and price. */
    public boolean isSameAs(AgentConfig other) {
        return makesSameRuntimeAs(other) && Objects.equals(price, other.price);
    }

    /** Whether the other entry names the same provider with the same settings. The price plays no part in a runtime. */
    public boolean makesSameRuntimeAs(AgentConfig other) {
        return provider.id().equals(other.provider.id()) && config.toString().equals(other.config.toString());
    }

    /** Leaves the config out, which may hold secrets. */
    @Override
    public String toString() {
        return id;
    }
}
