package dev.roomyx.agent.codex;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.CliVersionCheck;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Provides {@code builtin:codex}, which runs the {@code codex} program that is installed. */
public final class CodexProvider implements AgentProvider {
    @Override
    public String id() {
        return "builtin:codex";
    }

    @Override
    public AgentRuntime create(JsonObject config, Surroundings given) {
        config.allowOnly(List.of(
                "bin",
                "model",
                "approval_policy",
                "sandbox_mode",
                "extra_args",
                "extra_env",
                "initialize_timeout_ms",
                "turn_timeout_ms",
                "price"));
        Surroundings surroundings = given.overlaidBy(config);
        String program = surroundings
                .environment()
                .getOrDefault("CODEX_HOST_CODEX_BIN", requireNonNullElse(config.optionalString("bin"), "codex"));
        String model = config.optionalString("model");
        String approvals = config.optionalString("approval_policy");
        String sandbox = requireNonNullElse(config.optionalString("sandbox_mode"), "workspace-write");
        Duration startTimeout =
                Duration.ofMillis(requireNonNullElse(config.optionalInteger("initialize_timeout_ms", 1), 10_000L));
        List<String> extraArguments = config.strings("extra_args");
        Path file = surroundings.locate(program, "Install it with `npm install -g @openai/codex`.");
        List<String> command = new ArrayList<>(List.of(file.toString(), "app-server"));
        command.addAll(extraArguments);
        CliVersionCheck version = CliVersionCheck.ofCodex(file, surroundings.environment());
        return new CodexRuntime(command, version, model, approvals, sandbox, startTimeout, surroundings);
    }
}
