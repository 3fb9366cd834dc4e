package dev.roomyx.agent.openai;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The variables from which a chat provider takes its key, its URL and its proxy. */
final class ChatEnvironment {
    private ChatEnvironment() {}

    /**
     * Returns the inherited variables with the config's {@code extra_env} over them. A proxy variable may be spelt in
     * either letter case, so one in {@code extra_env} replaces both spellings.
     */
    static Map<String, String> of(JsonObject config, Surroundings surroundings) {
        Map<String, String> environment =
                new HashMap<>(surroundings.overlaidBy(config).environment());
        JsonObject extra = config.has("extra_env") ? config.object("extra_env") : new JsonObject();
        for (String name : List.of("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")) {
            List<String> spellings = List.of(name, name.toLowerCase(Locale.ROOT));
            if (spellings.stream().anyMatch(extra::has)) {
                spellings.stream().filter(spelling -> !extra.has(spelling)).forEach(environment::remove);
            }
        }
        return environment;
    }
}
