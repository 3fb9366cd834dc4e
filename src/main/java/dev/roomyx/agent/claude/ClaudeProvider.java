package dev.roomyx.agent.claude;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.List;

/** {@code builtin:claude-code}. */
public final class ClaudeProvider implements AgentProvider {
    @Override
    public String id() {
        return "builtin:claude-code";
    }

    @Override
    public AgentRuntime create(JsonObject config, Surroundings given) {
        config.allowOnly(List.of(
                "bin", "model", "permission_mode", "remote_control", "extra_args", "extra_env", "turn_timeout_ms"));
        Surroundings surroundings = given.overlaidBy(config);
        Path program = surroundings.locate(
                requireNonNullElse(config.optionalString("bin"), "claude"),
                "Install it with `npm install -g @anthropic-ai/claude-code`.");
        return new ClaudeRuntime(
                program,
                config.optionalString("model"),
                config.optionalString("permission_mode"),
                config.isTrue("remote_control"),
                config.strings("extra_args"),
                surroundings);
    }
}
