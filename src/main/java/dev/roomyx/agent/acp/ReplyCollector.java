package dev.roomyx.agent.acp;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.TurnResult.Status;
import dev.roomyx.agent.Usage;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects what an agent sends in answer to one prompt. It joins chunks to whole messages, and passes those on as events. */
final class ReplyCollector {
    private final RemarkPatterns remarks;
    private final Consumer<AgentEvent> listener;
    private final Map<String, String> toolNames = new HashMap<>();
    private final StringBuilder message = new StringBuilder();
    private String messageId = "";
    private String lastMessage = "";
    private String lastChunk = "";
    private volatile boolean refusedSinceLastWords;

    ReplyCollector(RemarkPatterns remarks, Consumer<AgentEvent> listener) {
        this.remarks = remarks;
        this.listener = listener;
    }

    /** Returns the text of a message chunk or a thought chunk, which is empty for content of another type. */
    static String textOf(JsonObject chunk) {
        return chunk.get("content") instanceof JsonObject content ? content.text("text") : "";
    }

    void onMessageChunk(JsonObject chunk) {
        // Gemini CLI starts a message again after its stream has broken.
        if (chunk.get("_meta") instanceof JsonObject meta && meta.isTrue("reset")) {
            message.setLength(0);
        }
        String text = textOf(chunk);
        if (text.isEmpty()) {
            return;
        }
        if (!chunk.text("messageId").equals(messageId)) {
            endMessage();
            messageId = chunk.text("messageId");
        }
        String notice = RemarkPatterns.find(remarks.notice(), text);
        if (notice != null && message.isEmpty()) {
            listener.accept(new AgentEvent.Notice(notice));
            return;
        }
        message.append(text);
        lastChunk = text;
        if (!text.isBlank()) {
            refusedSinceLastWords = false;
        }
    }

    void onToolCall(ToolCall call) {
        endMessage();
        if (toolNames.putIfAbsent(call.id(), call.name()) == null) {
            listener.accept(new AgentEvent.ToolUse(call.name(), call.detail(), call.id()));
        }
    }

    /** Returns the call under the name with which it was announced. A request for permission often has a vaguer one. */
    ToolCall withFirstName(ToolCall call) {
        return new ToolCall(
                call.id(), toolNames.getOrDefault(call.id(), call.name()), call.kind(), call.paths(), call.detail());
    }

    void onRefusal() {
        refusedSinceLastWords = true;
    }

    /** Whether the model has said nothing since a tool call was refused. */
    boolean endedOnRefusal() {
        return refusedSinceLastWords;
    }

    boolean calledTools() {
        return !toolNames.isEmpty();
    }

    /**
     * Returns the error that the program has sent as its last chunk, or {@code null} if it has sent none. A model may
     * write the same words. They are taken for the model's if the prompt made only one request, and that used tokens.
     */
    @Nullable
    String errorInLastChunk(Usage usage) {
        boolean modelAnswered = !calledTools() && !usage.equals(Usage.NONE);
        return modelAnswered ? null : RemarkPatterns.find(remarks.error(), lastChunk);
    }

    /** Passes on the last message, and returns what the prompt came to, without its tokens. */
    TurnResult finish(String stopReason) {
        endMessage();
        return switch (stopReason) {
            case "cancelled" -> new TurnResult(Status.INTERRUPTED, "Interrupted.", Usage.NONE);
            case "refusal" ->
                TurnResult.failed(("The model declined to answer. " + lastMessage).strip(), Problem.REFUSAL);
            case "max_turn_requests" -> TurnResult.failed("The agent stopped at its limit of requests for one turn.");
            case "max_tokens" ->
                lastMessage.isEmpty()
                        ? TurnResult.failed("The prompt is too long for the model.", Problem.CONTEXT_OVERFLOW)
                        : new TurnResult(Status.COMPLETED, lastMessage, Usage.NONE, Duration.ZERO, Problem.CUT_OFF);
            default -> new TurnResult(Status.COMPLETED, lastMessage, Usage.NONE);
        };
    }

    private void endMessage() {
        String text = message.toString();
        message.setLength(0);
        lastChunk = "";
        if (!text.isBlank()) {
            lastMessage = text;
            listener.accept(new AgentEvent.Text(text));
        }
    }
}
