package dev.roomyx.agent.acp;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Image;
import dev.roomyx.agent.ImageInput;
import dev.roomyx.agent.JsonRpcPeer;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.ScratchFolder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One session with an ACP agent's process. A session takes one prompt at a time, so input to a busy agent waits here. */
final class AcpConversation implements Conversation, ImageInput {
    /** The system property with which a test shortens {@link #CANCEL_GRACE_SECONDS}. */
    static final String CANCEL_GRACE_PROPERTY = "roomyx.acp.cancel-grace-seconds";

    /** How long an agent has to end a turn that was interrupted, before its process is ended. */
    private static final long CANCEL_GRACE_SECONDS = 10;

    private record Input(String text, List<Image> images, CompletableFuture<TurnResult> result) {}

    private volatile boolean takesImages;

    private final JsonRpcPeer peer;
    private final ScratchFolder files;
    private final PromptComposer prompts;
    private final AcpTurn.Context context;
    private final AtomicBoolean closed = new AtomicBoolean();

    // These are guarded by this object's lock.
    /** The inputs that have no result yet. The first is that of the running turn. */
    private final Deque<Input> inputs = new ArrayDeque<>();

    private String sessionId = "";
    private @Nullable AcpTurn running;
    private @Nullable String endReason;

    /** Starts to read the agent's output. Closing the conversation closes the peer and deletes the files. */
    AcpConversation(JsonRpcPeer peer, ScratchFolder files, PromptComposer prompts, AcpTurn.Context context) {
        this.peer = peer;
        this.files = files;
        this.prompts = prompts;
        this.context = context;
        peer.listen(this::onNotification, this::onRequest, reason -> end(reason, true));
    }

    synchronized void setSession(String sessionId, boolean takesImages) {
        this.takesImages = takesImages;
        this.sessionId = sessionId;
    }

    @Override
    public synchronized String id() {
        return sessionId;
    }

    @Override
    public CompletableFuture<TurnResult> submit(String text) {
        return submit(text, List.of());
    }

    @Override
    public boolean takesImages() {
        return takesImages;
    }

    @Override
    public synchronized CompletableFuture<TurnResult> submit(String text, List<Image> images) {
        if (endReason != null) {
            return CompletableFuture.completedFuture(TurnResult.failed(endReason));
        }
        Input input = new Input(text, images, new CompletableFuture<>());
        inputs.addLast(input);
        startNextTurn();
        return input.result();
    }

    private void startNextTurn() {
        if (running == null && !inputs.isEmpty()) {
            running = new AcpTurn(context, this::interrupt);
            sendPrompt(
                    prompts.compose(inputs.getFirst().text()), inputs.getFirst().images());
        }
    }

    private void sendPrompt(String text, List<Image> images) {
        List<JsonObject> blocks =
                new ArrayList<>(List.of(new JsonObject().put("type", "text").put("text", text)));
        images.forEach(image -> blocks.add(new JsonObject()
                .put("type", "image")
                .put("mimeType", image.mediaType())
                .put("data", image.base64())));
        JsonObject params = new JsonObject().put("sessionId", sessionId).put("prompt", blocks);
        peer.request("session/prompt", params, this::onPromptEnd);
    }

    private synchronized void onPromptEnd(@Nullable JsonObject response, @Nullable Throwable failure) {
        if (running == null) {
            return;
        }
        try {
            TurnResult result = running.onPromptEnd(response, failure);
            if (result == null) {
                sendPrompt(PromptComposer.GO_ON, List.of());
                return;
            }
            context.listener().accept(result);
            finishTurn(result);
        } catch (RuntimeException e) {
            // The peer would swallow this, and the turn would never end.
            finishTurn(TurnResult.failed("roomyx could not handle the end of a turn: " + e));
        }
    }

    private void finishTurn(TurnResult result) {
        if (result.status() == TurnResult.Status.COMPLETED) {
            prompts.onTurnCompleted();
        }
        running = null;
        Input input = inputs.pollFirst();
        if (input != null) {
            input.result().complete(result);
        }
        startNextTurn();
    }

    /** Updates outside a turn are dropped. Among them is the history that an agent replays when it loads a session. */
    private synchronized void onNotification(String method, JsonObject params) {
        if (running != null
                && method.equals("session/update")
                && params.text("sessionId").equals(sessionId)
                && params.get("update") instanceof JsonObject update) {
            running.onUpdate(update);
        }
    }

    private synchronized @Nullable CompletableFuture<JsonObject> onRequest(String method, JsonObject params) {
        if (!method.equals("session/request_permission")) {
            return null;
        }
        if (running == null) {
            return CompletableFuture.completedFuture(PermissionPolicy.cancel());
        }
        return running.answerPermissionRequest(params);
    }

    @Override
    public synchronized void interrupt() {
        if (running == null) {
            return;
        }
        running.onCancel();
        peer.sendNotification("session/cancel", new JsonObject().put("sessionId", sessionId));
        CompletableFuture<TurnResult> turn = inputs.getFirst().result();
        long graceSeconds = Long.getLong(CANCEL_GRACE_PROPERTY, CANCEL_GRACE_SECONDS);
        CompletableFuture.delayedExecutor(graceSeconds, TimeUnit.SECONDS).execute(() -> {
            if (!turn.isDone()) {
                end("The agent did not stop within " + graceSeconds + " s of an interrupt, so it was ended.", true);
                peer.close();
            }
        });
    }

    /** Fails the open inputs and all later ones. The listener hears of a death before any input fails on it. */
    private synchronized void end(String reason, boolean died) {
        if (endReason != null) {
            return;
        }
        endReason = reason;
        if (running != null) {
            running.onCancel();
        }
        running = null;
        List<Input> open = List.copyOf(inputs);
        inputs.clear();
        try {
            if (died && !sessionId.isEmpty()) {
                context.listener().accept(new AgentEvent.Died(reason));
            }
        } finally {
            open.forEach(input -> input.result().complete(TurnResult.failed(reason)));
        }
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (files) {
            end("The conversation was closed.", false);
            peer.close();
        }
    }
}
