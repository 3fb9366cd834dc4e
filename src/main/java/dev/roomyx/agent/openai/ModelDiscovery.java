package dev.roomyx.agent.openai;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.net.ProxySettings;
import dev.roomyx.platform.net.TrustedCertificates;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks a model server which chat model it has, for a user who has named none. */
public final class ModelDiscovery {
    /**
     * Stands for the model of a server that has no route to list them, such as a deployment on Azure. It is only a guess that
     * such a server takes any name, so call it before relying on it.
     */
    public static final String UNLISTED_MODEL = "default";

    private static final String CHEAP_OPENAI_MODEL = "gpt-4o-mini";
    private static final String URL_VARIABLE = "OPENAI_BASE_URL";
    private static final String KEY_VARIABLE = "OPENAI_API_KEY";

    /** The statuses with which a server says that it has no such route. Some send an error or a web page with 200. */
    private static final Set<Integer> NO_SUCH_ROUTE = Set.of(200, 404, 405, 501);

    /** A longer list is a service's catalogue, whose first entry is no better a guess than any other. */
    private static final int MAX_MODELS_TO_GUESS_FROM = 20;

    private static final Pattern NOT_FOR_CHAT =
            Pattern.compile("(?i)embed|rerank|minilm|\\bbge\\b|bert|whisper|\\btts\\b|dall-e|moderation");

    private final Map<String, String> environment;

    public ModelDiscovery(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Whether {@code OPENAI_BASE_URL} names a server. */
    public boolean hasOpenAiServer() {
        return !variable(URL_VARIABLE).isEmpty();
    }

    /**
     * Returns the model to use with {@code openai:}. That is {@code OPENAI_MODEL}, or else the first chat model that the server at
     * {@code OPENAI_BASE_URL} lists, or with only a key a cheap one of OpenAI's. It is {@code null} if there is neither a URL nor a key.
     *
     * @throws RoomyxException if the server does not answer, refuses, or has no chat model or too many to choose from
     */
    public @Nullable String ofOpenAi() {
        if (!hasOpenAiServer() && variable(KEY_VARIABLE).isEmpty()) {
            return null;
        }
        if (!variable("OPENAI_MODEL").isEmpty()) {
            return variable("OPENAI_MODEL");
        }
        return hasOpenAiServer() ? ofOpenAiServer() : CHEAP_OPENAI_MODEL;
    }

    private String ofOpenAiServer() {
        List<URI> chats = ChatUrls.chatCompletions(variable(URL_VARIABLE), URL_VARIABLE, UNLISTED_MODEL);
        Endpoint endpoint = modelsBeside(chats, URL_VARIABLE, KEY_VARIABLE);
        List<String> models;
        try {
            models = list(endpoint, "data", "id").orElse(List.of(UNLISTED_MODEL));
        } catch (IOException e) {
            throw unreachable(endpoint, e);
        }
        if (models.isEmpty()) {
            throw new RoomyxException(
                    "The server at OPENAI_BASE_URL lists no chat model. Load one, or name one in OPENAI_MODEL.");
        }
        if (models.size() > MAX_MODELS_TO_GUESS_FROM) {
            throw new RoomyxException("The server at OPENAI_BASE_URL has " + models.size()
                    + " models. Choose one with OPENAI_MODEL, or name the agent with its model, as in openai:"
                    + models.get(0) + ".");
        }
        return models.get(0);
    }

    /**
     * Returns the local chat model that the Ollama at {@code OLLAMA_HOST} pulled last, or {@code null} if it has none or is not running.
     *
     * @throws RoomyxException if it refuses to list its models
     */
    public @Nullable String ofOllama() {
        URI tags = ChatUrls.ollama(variable("OLLAMA_HOST"), "OLLAMA_HOST").resolve("tags");
        SetupAdvice advice =
                new SetupAdvice("OLLAMA_HOST", "", "For a server that needs a key, set OPENAI_BASE_URL.", "");
        return firstIfRunning(new Endpoint(List.of(tags), "", advice), "models", "name");
    }

    /**
     * Returns a cheap model of a hosted service, or {@code null} if its key is not set. For a service that the user runs, it returns
     * the first chat model listed, or {@code null} if it has none or is not running.
     *
     * @throws RoomyxException if it refuses to list its models
     */
    public @Nullable String of(ModelService service) {
        String keyVariable = service.keyVariable(environment);
        if (service.local()) {
            return firstIfRunning(
                    modelsBeside(service.chatUrls(environment), service.urlVariable(), keyVariable), "data", "id");
        }
        return variable(keyVariable).isEmpty() ? null : service.exampleModel();
    }

    private Endpoint modelsBeside(List<URI> chats, String urlVariable, String keyVariable) {
        String key = Endpoint.keyIn(environment, keyVariable);
        List<URI> urls = chats.stream()
                .map(chat -> URI.create(chat.toString().replace("/chat/completions", "/models")))
                .toList();
        String whenUnreachable = "Start the server, or correct " + urlVariable + ".";
        String whenUnauthorized = key.isEmpty()
                ? SetupAdvice.onKey(keyVariable, key)
                : "Check the key in " + keyVariable + ". If it may not list models, name the agent with its model.";
        return new Endpoint(urls, key, new SetupAdvice(urlVariable, whenUnreachable, whenUnauthorized, ""));
    }

    private @Nullable String firstIfRunning(Endpoint endpoint, String listKey, String nameKey) {
        try {
            return list(endpoint, listKey, nameKey)
                    .flatMap(models -> models.stream().findFirst())
                    .orElse(null);
        } catch (IOException e) {
            // A server that shows a certificate is running.
            if (TrustedCertificates.isUnknownAuthority(e)) {
                throw unreachable(endpoint, e);
            }
            return null;
        }
    }

    private RoomyxException unreachable(Endpoint endpoint, IOException failure) {
        return new RoomyxException(
                reporterFor(endpoint)
                        .noAnswer(endpoint.urls().get(0), failure, false)
                        .text(),
                failure);
    }

    /**
     * Returns the chat models at the first of an endpoint's URLs that has a list, or nothing if the server has no such route.
     *
     * @throws RoomyxException if the server refuses or fails
     */
    private Optional<List<String>> list(Endpoint endpoint, String listKey, String nameKey) throws IOException {
        FailureReporter reporter = reporterFor(endpoint);
        HttpTransport transport = new HttpTransport(endpoint.urls().get(0), endpoint.keyHeaders(), environment);
        List<String> refusals = new ArrayList<>();
        for (URI url : endpoint.urls()) {
            ServerResponse response = get(transport, url);
            if (!response.isError() && response.json().has(listKey)) {
                return Optional.of(chatModelsIn(response.json().items(listKey, JsonObject.class), nameKey));
            }
            if (!NO_SUCH_ROUTE.contains(response.status())) {
                refusals.add(reporter.refused(url, response, ServerError.of(response))
                        .text());
            }
        }
        if (!refusals.isEmpty()) {
            throw new RoomyxException(refusals.get(0));
        }
        return Optional.empty();
    }

    /**
     * Returns the names of the chat models, without those that Ollama only passes on to a cloud. Nobody has asked for the text to go there.
     *
     * @throws RoomyxException if there are only such models
     */
    private static List<String> chatModelsIn(List<JsonObject> models, String nameKey) {
        Map<Boolean, List<String>> byRemoteness = models.stream()
                .filter(model -> !model.text(nameKey).isBlank()
                        && !NOT_FOR_CHAT.matcher(model.text(nameKey)).find())
                .collect(Collectors.partitioningBy(
                        model -> !model.text("remote_host").isEmpty() || OllamaApi.isCloudModel(model.text(nameKey)),
                        Collectors.mapping(model -> model.text(nameKey), Collectors.toList())));
        List<String> local = requireNonNull(byRemoteness.get(false));
        List<String> remote = requireNonNull(byRemoteness.get(true));
        if (local.isEmpty() && !remote.isEmpty()) {
            throw new RoomyxException(
                    "Ollama lists only models that run in a cloud. Pull a local one, or send your text there by naming the agent ollama:"
                            + SafeText.excerpt(remote.get(0), 100) + ".");
        }
        return local;
    }

    private static ServerResponse get(HttpTransport transport, URI url) throws IOException {
        try {
            return transport.get(url);
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }

    private FailureReporter reporterFor(Endpoint endpoint) {
        return new FailureReporter(
                endpoint,
                new ProxySettings(environment).proxyFor(endpoint.urls().get(0)).orElse(null));
    }

    private String variable(String name) {
        return environment.getOrDefault(name, "").strip();
    }
}
