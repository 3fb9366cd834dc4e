package dev.roomyx.agent.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.Daemons;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One model at one endpoint. */
final class OpenAiRuntime implements AgentRuntime {
    private static final int MAX_RESPONSE_BYTES = 16 << 20;

    private final URI endpoint;
    private final String key;
    private final String model;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(15))
            .build();
    private volatile boolean takesSchemas = true;

    OpenAiRuntime(URI endpoint, String key, String model) {
        this.endpoint = endpoint;
        this.key = key;
        this.model = model;
    }

    @Override
    public String name() {
        return "openai";
    }

    @Override
    public String model() {
        return model;
    }

    @Override
    public Set<Capability> capabilities() {
        return EnumSet.of(Capability.STRUCTURED_OUTPUT);
    }

    @Override
    public Conversation open(Briefing briefing, Consumer<AgentEvent> listener) {
        if (briefing.resumeId() != null
                || !briefing.mcpServers().isEmpty()
                || !briefing.skillRoots().isEmpty()) {
            throw new RoomyxException(
                    "An OpenAI-compatible model only talks: it cannot resume a conversation, or use tools or skills.");
        }
        return new ChatConversation(
                briefing.instructions(), messages -> complete(messages, briefing.replySchema()), listener);
    }

    /** Blocks until the endpoint has answered, or the thread is interrupted. */
    private TurnResult complete(List<JsonObject> messages, @Nullable JsonObject schema) {
        JsonObject format = schema == null || !takesSchemas
                ? null
                : new JsonObject()
                        .put("type", "json_schema")
                        .put(
                                "json_schema",
                                new JsonObject()
                                        .put("name", "reply")
                                        .put("strict", true)
                                        .put("schema", schema));
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.toBytes(new JsonObject()
                        .put("model", model)
                        .put("messages", messages)
                        .put("response_format", format))));
        if (!key.isEmpty()) {
            request.header("Authorization", "Bearer " + key);
        }
        try {
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            String body = read(response);
            if (response.statusCode() == 400
                    && format != null
                    && (body.contains("response_format") || body.contains("json_schema"))) {
                takesSchemas = false;
                return complete(messages, null);
            }
            return response.statusCode() == 200 ? answer(Json.parseObject(body)) : refusal(response, body);
        } catch (InterruptedException e) {
            return new TurnResult(TurnResult.Status.INTERRUPTED, "Interrupted.", Usage.NONE);
        } catch (IOException e) {
            return TurnResult.failed("No answer from " + endpoint + ": "
                    + (e instanceof ConnectException ? "cannot connect" : RoomyxException.reason(e)) + ".");
        } catch (InvalidJsonException e) {
            return TurnResult.failed(endpoint + " sent no chat completion: " + e.getMessage() + ".");
        }
    }

    /** Reads on another thread, because on JDK 17 a read of the body ignores interrupts. */
    private static String read(HttpResponse<InputStream> response) throws IOException, InterruptedException {
        try (InputStream in = response.body()) {
            FutureTask<byte[]> bytes = new FutureTask<>(() -> in.readNBytes(MAX_RESPONSE_BYTES));
            Daemons.start("chat-body", bytes);
            return new String(bytes.get(), UTF_8);
        } catch (ExecutionException e) {
            throw new IOException("the response was cut short", e);
        }
    }

    private static TurnResult answer(JsonObject completion) {
        JsonObject message = completion.list("choices", choice -> choice.object("message")).stream()
                .findFirst()
                .orElseThrow(() -> new InvalidJsonException("it has no choice"));
        return new TurnResult(
                TurnResult.Status.COMPLETED,
                requireNonNullElse(message.optionalString("content"), ""),
                Usage.read(completion.get("usage"), "completion_tokens", "prompt_tokens"));
    }

    private TurnResult refusal(HttpResponse<?> response, String body) {
        return new TurnResult(
                TurnResult.Status.FAILED,
                "HTTP " + response.statusCode() + " from " + endpoint + ": "
                        + SafeText.excerpt(key.isEmpty() ? body : body.replace(key, "[hidden]"), 300),
                Usage.NONE,
                response.headers()
                        .firstValue("Retry-After")
                        .map(OpenAiRuntime::delay)
                        .orElse(Duration.ZERO));
    }

    /** The header holds seconds or a date. */
    private static Duration delay(String header) {
        try {
            return header.matches("\\d{1,9}(\\.\\d+)?")
                    ? Duration.ofMillis(Math.round(Double.parseDouble(header) * 1000))
                    : Duration.between(
                            Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    @Override
    public String examine() {
        return model + " at " + endpoint + (key.isEmpty() ? ", with no key" : ", with a key");
    }
}
