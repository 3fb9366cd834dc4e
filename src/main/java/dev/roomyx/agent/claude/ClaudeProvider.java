package dev.roomyx.agent.claude;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.CliVersionCheck;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Provides {@code builtin:claude-code}, which runs the {@code claude} program that is installed. */
public final class ClaudeProvider implements AgentProvider {
    @Override
    public String id() {
        return "builtin:claude-code";
    }

    @Override
    public AgentRuntime create(JsonObject config, Surroundings given) {
        config.allowOnly(List.of(
                "bin",
                "model",
                "permission_mode",
                "remote_control",
                "extra_args",
                "extra_env",
                "turn_timeout_ms",
                "price"));
        Surroundings surroundings = withoutAttachments(given.overlaidBy(config));
        Path program = surroundings.locate(
                requireNonNullElse(config.optionalString("bin"), "claude"),
                "Install it with `npm install -g @anthropic-ai/claude-code`.");
        return new ClaudeRuntime(
                program,
                CliVersionCheck.ofClaudeCode(program, surroundings.environment()),
                config.optionalString("model"),
                config.optionalString("permission_mode"),
                config.isTrue("remote_control"),
                config.strings("extra_args"),
                surroundings);
    }

    /**
     * With attachments on, older releases send the model any file that the text mentions as {@code @path}, and that text
     * comes from other agents. The variable is set last, so that neither the environment nor {@code extra_env} undoes it.
     */
    private static Surroundings withoutAttachments(Surroundings surroundings) {
        Map<String, String> environment = new HashMap<>(surroundings.environment());
        environment.put("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1");
        return surroundings.withEnvironment(environment);
    }
}
