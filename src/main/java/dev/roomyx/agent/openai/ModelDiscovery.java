package dev.roomyx.agent.openai;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.net.ProxySettings;
import dev.roomyx.platform.process.Sleeper;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks a model server which chat model it has, for a user who has named none. */
public final class ModelDiscovery {
    /** A server that lists no models, as llama.cpp once did not, has one and takes any name for it. */
    private static final String ANY_MODEL = "default";

    /** A longer list is a service's catalogue, whose first entry is no better a guess than any other. */
    private static final int MAX_MODELS_TO_GUESS_FROM = 20;

    private static final Pattern NOT_FOR_CHAT =
            Pattern.compile("(?i)embed|rerank|minilm|\\bbge\\b|bert|whisper|\\btts\\b|dall-e|moderation");

    private final Map<String, String> environment;

    public ModelDiscovery(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * The model to use at {@code OPENAI_BASE_URL}: {@code OPENAI_MODEL}, or else the first chat model that the server
     * lists. It is {@code null} if that URL is not set.
     *
     * @throws RoomyxException if the URL is none, or the server has too many models to choose from
     */
    public @Nullable String ofOpenAiServer() {
        String base = environment.getOrDefault("OPENAI_BASE_URL", "");
        String named = environment.getOrDefault("OPENAI_MODEL", "").strip();
        if (base.isBlank()) {
            return null;
        }
        if (!named.isEmpty()) {
            return named;
        }
        for (URI chat : ChatUrls.chatCompletions(base, "OPENAI_BASE_URL", ANY_MODEL)) {
            List<String> models = listBeside(chat, "OPENAI_API_KEY");
            if (models.size() > MAX_MODELS_TO_GUESS_FROM) {
                throw new RoomyxException("The server at OPENAI_BASE_URL has " + models.size()
                        + " models. Choose one with OPENAI_MODEL, or as in --agent openai:" + models.get(0) + ".");
            }
            if (!models.isEmpty()) {
                return models.get(0);
            }
        }
        return ANY_MODEL;
    }

    /** The chat model that the Ollama at {@code OLLAMA_HOST} pulled last, or {@code null} if it has none or is not running. */
    public @Nullable String ofOllama() {
        URI chat = ChatUrls.ollama(environment.getOrDefault("OLLAMA_HOST", ""), "OLLAMA_HOST");
        return list(chat.resolve("tags"), Map.of(), "models", "name").stream()
                .findFirst()
                .orElse(null);
    }

    /** The first chat model that a service lists, or {@code null} if it has none or is not running. */
    public @Nullable String of(ModelService service) {
        return listBeside(service.chatUrls(environment).get(0), service.keyVariable(environment)).stream()
                .findFirst()
                .orElse(null);
    }

    private List<String> listBeside(URI chat, String keyVariable) {
        String key = Endpoint.keyIn(environment, keyVariable);
        Map<String, String> headers = key.isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + key);
        return list(URI.create(chat.toString().replace("/chat/completions", "/models")), headers, "data", "id");
    }

    /** A server that does not answer lists nothing. The first call to it then reports why. */
    private List<String> list(URI url, Map<String, String> headers, String listKey, String nameKey) {
        try {
            ServerResponse response = new HttpTransport(
                            headers,
                            new ProxySettings(environment).proxyFor(url).orElse(null))
                    .get(url);
            return response.json().items(listKey, JsonObject.class).stream()
                    .map(model -> model.text(nameKey))
                    .filter(name ->
                            !name.isBlank() && !NOT_FOR_CHAT.matcher(name).find())
                    .toList();
        } catch (IOException e) {
            return List.of();
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }
}
