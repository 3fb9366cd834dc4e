package dev.roomyx.agent.openai;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** {@code builtin:openai}. */
public final class OpenAiProvider implements AgentProvider {
    @Override
    public String id() {
        return "builtin:openai";
    }

    @Override
    public AgentRuntime create(JsonObject config, Surroundings surroundings) {
        config.allowOnly(List.of("model", "base_url", "api_key_env"));
        String variable = requireNonNullElse(config.optionalString("api_key_env"), "OPENAI_API_KEY");
        String key = surroundings.environment().getOrDefault(variable, "").strip();
        if (!key.matches("[ -~]*")) {
            throw new RoomyxException(variable + " must be printable ASCII.");
        }
        String base = requireNonNullElse(
                config.optionalString("base_url"), surroundings.environment().getOrDefault("OPENAI_BASE_URL", ""));
        return new OpenAiRuntime(
                endpoint(base.isBlank() && !key.isEmpty() ? "https://api.openai.com/v1" : base.strip()),
                key,
                config.nonEmptyString("model"));
    }

    private static URI endpoint(String base) {
        try {
            URI url = new URI(base.replaceFirst("/+$", "") + "/chat/completions");
            if (url.getHost() == null
                    || url.getUserInfo() != null
                    || url.getQuery() != null
                    || !String.valueOf(url.getScheme()).matches("https?")) {
                throw new URISyntaxException(base, "not a plain HTTP URL");
            }
            return url;
        } catch (URISyntaxException e) {
            throw new RoomyxException(
                    "Set OPENAI_BASE_URL to the endpoint's URL, with no credentials in it: for Ollama, http://localhost:11434/v1.",
                    e);
        }
    }
}
