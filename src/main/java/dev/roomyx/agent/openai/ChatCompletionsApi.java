package dev.roomyx.agent.openai;

import dev.roomyx.agent.Image;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.Usage;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** OpenAI's Chat Completions format, as the many servers that imitate it really speak it. */
final class ChatCompletionsApi implements ChatApi {
    private static final int SMALLEST_OLLAMA_CONTEXT = 2048;

    /** A stretch of text that takes at least one token. */
    private static final Pattern WORD = Pattern.compile("\\p{IsIdeographic}{1,3}|[^\\s\\p{IsIdeographic}]+");

    private final String model;
    private volatile boolean decodesByGrammar;

    /** The guess at {@link #decodesByGrammar} holds until a reply shows which server this is. */
    ChatCompletionsApi(String model, boolean grammarGuess) {
        this.model = model;
        this.decodesByGrammar = grammarGuess;
    }

    @Override
    public List<String> limitKeys() {
        return List.of("max_tokens", "max_completion_tokens");
    }

    @Override
    public JsonObject request(List<JsonObject> messages, @Nullable JsonObject schema, ReplyLimit limit) {
        JsonObject request = limit.addTo(new JsonObject().put("model", model).put("messages", messages));
        if (schema != null) {
            JsonObject named =
                    new JsonObject().put("name", "reply").put("strict", true).put("schema", schema);
            request.put(
                    "response_format",
                    new JsonObject().put("type", "json_schema").put("json_schema", named));
        }
        return request;
    }

    @Override
    public ChatReply read(JsonObject response, JsonObject request) {
        JsonObject choice = response.items("choices", JsonObject.class).stream()
                .findFirst()
                .orElseThrow(() -> new InvalidJsonException("it has no choice"));
        boolean ollama = response.text("system_fingerprint").equals("fp_ollama");
        decodesByGrammar = ollama || response.has("timings");

        long promptTokens = usage(response).input();
        if (ollama && wasTruncated(request, promptTokens)) {
            return ChatReply.failure(
                    "Ollama cut the prompt to " + promptTokens + " tokens to fit its context. Use ollama:" + model
                            + ", which sets the context size.",
                    Problem.CONTEXT_OVERFLOW);
        }
        String finishReason = choice.text("finish_reason");
        if (finishReason.startsWith("content_filter") || finishReason.equals("refusal")) {
            return ChatReply.failure("The service's content filter stopped the reply.", Problem.REFUSAL);
        }
        if (finishReason.equals("error")) {
            return ChatReply.failure("The service ended the reply with an error.", Problem.UNAVAILABLE);
        }
        JsonObject message = choice.object("message");
        String refusal = message.text("refusal") + textOfParts(message, "refusal");
        if (!refusal.isBlank()) {
            return ChatReply.failure("The model refused: " + refusal, Problem.REFUSAL);
        }
        String content = message.text("content") + textOfParts(message, "text");
        if (finishReason.endsWith("length")) {
            return ChatReply.atLimit(content);
        }
        if (ollama && finishReason.isEmpty()) {
            return ChatReply.brokenOff(content);
        }
        String reasoning = message.text("reasoning_content");
        return ChatReply.whole(content, reasoning.isBlank() ? message.text("reasoning") : reasoning);
    }

    /** Joins one member of the parts of a content array, leaving out the parts that are reasoning. */
    private static String textOfParts(JsonObject message, String key) {
        return message.items("content", JsonObject.class).stream()
                .filter(part -> !part.text("type").matches("thinking|reasoning.*"))
                .map(part -> part.text(key))
                .collect(Collectors.joining());
    }

    /**
     * Ollama's {@code /v1} shortens a prompt without a word. It cuts a long message to exactly the context size, which
     * is usually a power of two. It also drops earlier messages, which can leave fewer tokens than words were sent.
     */
    private static boolean wasTruncated(JsonObject request, long promptTokens) {
        if (promptTokens >= SMALLEST_OLLAMA_CONTEXT && Long.bitCount(promptTokens) == 1) {
            return true;
        }
        long words = request.items("messages", JsonObject.class).stream()
                .mapToLong(message ->
                        WORD.matcher(message.text("content")).results().count())
                .sum();
        return promptTokens > 0 && words > SMALLEST_OLLAMA_CONTEXT / 2 && promptTokens < words;
    }

    @Override
    public Usage usage(JsonObject response) {
        Usage tokens = Usage.read(response.get("usage"), "completion_tokens", "prompt_tokens");
        // OpenRouter adds what it has charged.
        return response.get("usage") instanceof JsonObject usage ? tokens.withCost(usage.get("cost")) : tokens;
    }

    @Override
    public boolean decodesByGrammar() {
        return decodesByGrammar;
    }

    @Override
    public JsonObject messageWithImages(String text, List<Image> images) {
        List<JsonObject> parts =
                new ArrayList<>(List.of(new JsonObject().put("type", "text").put("text", text)));
        images.forEach(image -> parts.add(new JsonObject()
                .put("type", "image_url")
                .put("image_url", new JsonObject().put("url", image.dataUrl()))));
        return new JsonObject().put("role", "user").put("content", parts);
    }
}
