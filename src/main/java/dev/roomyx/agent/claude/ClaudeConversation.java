package dev.roomyx.agent.claude;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.CliRetryLimit;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Image;
import dev.roomyx.agent.ImageInput;
import dev.roomyx.agent.JsonProcess;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.ScratchFolder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with one {@code claude} process, in its stream-json protocol. Claude Code may merge several inputs
 * into one turn, so each input has an id, and a result names the inputs that it answers.
 */
final class ClaudeConversation implements Conversation, ImageInput {
    private static final String REMOTE_CONTROL = "remote_control";

    private final String id;
    private final JsonProcess process;
    private final ScratchFolder files;
    private final UnaryOperator<String> redact;
    private final Consumer<AgentEvent> listener;
    private final Map<String, CompletableFuture<TurnResult>> openTurns = new ConcurrentHashMap<>();
    private final ClaudeTools tools;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable String endReason;
    private volatile @Nullable String reportedModel;

    // These belong to the thread that reads the process's output.
    private final CliRetryLimit retryLimit;
    private String errorKind = "";
    private double costSoFar;
    private Instant limitResetsAt = Instant.EPOCH;

    ClaudeConversation(
            String id,
            Briefing briefing,
            JsonProcess process,
            ScratchFolder files,
            UnaryOperator<String> redact,
            Consumer<AgentEvent> listener) {
        this.id = id;
        this.process = process;
        this.files = files;
        this.redact = redact;
        this.listener = listener;
        this.retryLimit = new CliRetryLimit(briefing.access(), this::interrupt, listener);
        this.tools = new ClaudeTools(briefing, process, redact, listener);
        process.listen(this::receive, this::onEnd);
    }

    @Override
    public @Nullable String reportedModel() {
        return reportedModel;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public CompletableFuture<TurnResult> submit(String text) {
        return submit(text, List.of());
    }

    @Override
    public CompletableFuture<TurnResult> submit(String text, List<Image> images) {
        String input = UUID.randomUUID().toString();
        CompletableFuture<TurnResult> turn = new CompletableFuture<>();
        openTurns.put(input, turn);
        // Without client_composed, @file in the text sends that file to the model, and a leading /clear runs.
        // Older releases ignore that field. There, ClaudeProvider stops the file, and a space stops the command.
        String words = text.startsWith("/") ? " " + text : text;
        Object content = images.isEmpty() ? words : blocks(words, images);
        process.send(new JsonObject()
                .put("type", "user")
                .put("uuid", input)
                .put("client_composed", true)
                .put("message", new JsonObject().put("role", "user").put("content", content)));
        String reason = endReason;
        if (reason != null) {
            finish(List.of(input), TurnResult.failed(reason));
        }
        return turn;
    }

    private static List<JsonObject> blocks(String text, List<Image> images) {
        List<JsonObject> blocks =
                new ArrayList<>(List.of(new JsonObject().put("type", "text").put("text", text)));
        for (Image image : images) {
            JsonObject source = new JsonObject()
                    .put("type", "base64")
                    .put("media_type", image.mediaType())
                    .put("data", image.base64());
            blocks.add(new JsonObject().put("type", "image").put("source", source));
        }
        return blocks;
    }

    /**
     * Asks for a URL at which the operator can join the conversation. The answer comes as a notice. That needs a real
     * sign-in, so it is not tested against the real program.
     */
    void enableRemoteControl() {
        sendControlRequest(
                REMOTE_CONTROL, new JsonObject().put("subtype", REMOTE_CONTROL).put("enabled", true));
    }

    private void sendControlRequest(String id, JsonObject request) {
        process.send(new JsonObject()
                .put("type", "control_request")
                .put("request_id", id)
                .put("request", request));
    }

    /** Every release adds kinds of message, so those that are unknown are skipped. */
    private void receive(JsonObject message) {
        if (endReason != null) {
            return;
        }
        switch (message.text("type")) {
            case "assistant" -> receiveAssistantMessage(message);
            case "user" -> tools.onResults(message);
            case "control_request" -> tools.onControlRequest(message);
            case "control_cancel_request" -> tools.onControlCancel(message);
            case "control_response" -> receiveControlResponse(message);
            case "system" -> receiveSystemMessage(message);
            case "rate_limit_event" -> receiveRateLimit(message);
            case "result" -> receiveResult(message);
            default -> {}
        }
    }

    private void receiveAssistantMessage(JsonObject message) {
        retryLimit.onAnswer();
        if (message.has("parent_tool_use_id")) {
            return;
        }
        errorKind = message.text("error");
        if (message.has("error") || !(message.get("message") instanceof JsonObject body)) {
            return;
        }
        for (JsonObject block : body.items("content", JsonObject.class)) {
            switch (block.text("type")) {
                case "text" -> listener.accept(new AgentEvent.Text(block.text("text")));
                case "tool_use" -> tools.onCall(block);
                default -> {}
            }
        }
    }

    private void receiveControlResponse(JsonObject message) {
        if (message.get("response") instanceof JsonObject response
                && REMOTE_CONTROL.equals(response.get("request_id"))) {
            listener.accept(new AgentEvent.Notice("remote control: " + sessionUrlOrError(response)));
        }
    }

    private String sessionUrlOrError(JsonObject response) {
        if (response.get("response") instanceof JsonObject granted) {
            return String.valueOf(granted.get("session_url"));
        }
        return redact.apply(String.valueOf(response.get("error")));
    }

    private void receiveSystemMessage(JsonObject message) {
        if (message.text("subtype").equals("api_retry")) {
            retryLimit.onRetry(ClaudeFailures.ofRetry(message), false);
        } else if (message.text("subtype").equals("init")) {
            reportedModel = message.lenient("model", message::nonEmptyString);
            requireServers(message);
        }
    }

    /** An agent without its tools would seem to work, and could tell nobody that it does not. */
    private void requireServers(JsonObject init) {
        List<String> missing = tools.unreachableServers(init);
        if (!missing.isEmpty()) {
            onEnd("Claude Code started without roomyx's tools, because it could not connect to the MCP servers "
                    + String.join(", ", missing) + " on loopback. Check the proxy and the MCP policy in its settings.");
        }
    }

    private void receiveRateLimit(JsonObject message) {
        limitResetsAt = Instant.EPOCH;
        if (message.get("rate_limit_info") instanceof JsonObject limit
                && limit.text("status").equals("rejected")
                && limit.get("resetsAt") instanceof Number seconds) {
            limitResetsAt = Instant.ofEpochSecond(seconds.longValue());
        }
    }

    private void receiveResult(JsonObject message) {
        tools.onTurnEnd(message);
        TurnResult result = retryLimit.onTurnEnd(resultOf(message));
        errorKind = "";
        listener.accept(result);
        if (message.has("user_message_uuids")) {
            finish(message.strings("user_message_uuids"), result);
        } else {
            // Older releases do not say which inputs a result answers.
            finish(List.copyOf(openTurns.keySet()), result);
        }
    }

    /** The subtype is {@code success} after an API error too, so it is not consulted. */
    private TurnResult resultOf(JsonObject message) {
        Usage usage = Usage.ofAnthropic(message.get("usage")).withCost(costOfTurn(message));
        String text = requireNonNullElse(
                message.optionalString("result"), String.join(" ", message.items("errors", String.class)));
        if (requireNonNullElse(message.optionalString("terminal_reason"), "").startsWith("aborted")) {
            return new TurnResult(TurnResult.Status.INTERRUPTED, "Interrupted.", usage);
        }
        if (message.isTrue("is_error")) {
            return ClaudeFailures.ofResult(message, errorKind, redact.apply(text), usage, limitResetsAt);
        }
        Object structured = message.get("structured_output");
        return new TurnResult(TurnResult.Status.COMPLETED, structured != null ? Json.compact(structured) : text, usage);
    }

    /**
     * Claude Code reports 0 where it cannot tell. Its total includes the turns before a resume, except in the older releases,
     * which report nothing else.
     */
    private @Nullable Double costOfTurn(JsonObject result) {
        if (result.get("model_usage_since_last_result") instanceof JsonObject byModel) {
            double cost = byModel.keys().stream()
                    .mapToDouble(
                            model -> requireNonNullElse(byModel.object(model).optionalNumber("costUSD"), 0.0))
                    .sum();
            return cost > 0 ? cost : null;
        }
        if (!(result.get("total_cost_usd") instanceof Number total) || total.doubleValue() <= costSoFar) {
            return null;
        }
        double cost = total.doubleValue() - costSoFar;
        costSoFar = total.doubleValue();
        return cost;
    }

    private void finish(List<String> inputs, TurnResult result) {
        inputs.stream().map(openTurns::remove).filter(Objects::nonNull).forEach(turn -> turn.complete(result));
    }

    private void onEnd(String reason) {
        tools.onEnd();
        try {
            if (!closed.get() && endReason == null) {
                listener.accept(new AgentEvent.Died(reason, ClaudeFailures.problemIn(reason)));
            }
        } finally {
            // Only now may an input fail, so that the listener knows of the death first.
            endReason = reason;
            finish(List.copyOf(openTurns.keySet()), TurnResult.failed(reason));
        }
    }

    @Override
    public boolean keepsFailedInput() {
        return true;
    }

    @Override
    public void interrupt() {
        sendControlRequest(UUID.randomUUID().toString(), new JsonObject().put("subtype", "interrupt"));
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            try (files) {
                onEnd("The conversation was closed.");
                process.close();
            }
        }
    }
}
