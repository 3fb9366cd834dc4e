package dev.roomyx.agent.acp;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Program;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.util.List;

/**
 * Provides {@code builtin:acp}, which runs any program that speaks the Agent Client Protocol. A {@code bin} whose file
 * name is that of an {@link AcpPreset} gets the preset's arguments and settings.
 */
public final class AcpProvider implements AgentProvider {
    private static final long DEFAULT_START_TIMEOUT_MILLIS = 60_000;

    @Override
    public String id() {
        return "builtin:acp";
    }

    @Override
    public AgentRuntime create(JsonObject config, Surroundings given) {
        config.allowOnly(List.of(
                "bin", "model", "extra_args", "extra_env", "initialize_timeout_ms", "turn_timeout_ms", "price"));
        String bin = config.nonEmptyString("bin");
        String model = config.optionalString("model");
        List<String> extraArguments = config.strings("extra_args");
        Duration startTimeout = Duration.ofMillis(
                requireNonNullElse(config.optionalInteger("initialize_timeout_ms", 1), DEFAULT_START_TIMEOUT_MILLIS));
        Surroundings surroundings = given.overlaidBy(config);
        AcpPreset preset = AcpPreset.forProgram(bin);
        Program program = surroundings.program(bin, preset.howToGetIt());
        return new AcpRuntime(preset, program, model, extraArguments, startTimeout, surroundings);
    }
}
