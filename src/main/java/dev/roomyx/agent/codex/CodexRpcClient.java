package dev.roomyx.agent.codex;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.JsonProcess;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.Sleeper;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Codex's JSON-RPC, which has no {@code jsonrpc} member and in which both sides send requests. */
final class CodexRpcClient implements AutoCloseable {
    private static final int METHOD_NOT_FOUND = -32601;

    private final JsonProcess process;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<JsonObject>> pendingRequests = new ConcurrentHashMap<>();
    private volatile @Nullable String endReason;

    CodexRpcClient(JsonProcess process) {
        this.process = process;
    }

    /**
     * Starts reading the server's output.
     *
     * @param notifications receives the method and parameters of each notification
     * @param declined receives the method of each request from the server, all of which are declined
     * @param ended receives why the server's output has ended
     */
    void listen(BiConsumer<String, JsonObject> notifications, Consumer<String> declined, Consumer<String> ended) {
        process.listen(
                message -> {
                    if (!message.has("method")) {
                        receiveResponse(message);
                    } else if (message.has("id")) {
                        decline(message);
                        declined.accept(message.string("method"));
                    } else if (message.get("params") instanceof JsonObject params) {
                        notifications.accept(message.string("method"), params);
                    }
                },
                reason -> {
                    // The listener learns of the end before any request fails on it.
                    try {
                        ended.accept(reason);
                    } finally {
                        failPendingRequests(reason);
                    }
                });
    }

    private void receiveResponse(JsonObject response) {
        if (!(response.get("id") instanceof Number id)) {
            return;
        }
        CompletableFuture<JsonObject> request = pendingRequests.remove(id.longValue());
        if (request == null) {
            return;
        }
        if (response.get("error") instanceof JsonObject error) {
            request.completeExceptionally(new RoomyxException(String.valueOf(error.get("message"))));
        } else {
            request.complete(response.get("result") instanceof JsonObject result ? result : new JsonObject());
        }
    }

    /** Nobody is there to approve anything, and an unanswered request would hang the turn. */
    private void decline(JsonObject request) {
        String method = request.string("method");
        JsonObject reply = new JsonObject().put("id", request.get("id"));
        if (method.contains("elicitation")) {
            reply.put("result", new JsonObject().put("action", "decline"));
        } else if (method.endsWith("/requestApproval")) {
            reply.put("result", new JsonObject().put("decision", "decline"));
        } else {
            reply.put(
                    "error",
                    new JsonObject().put("code", METHOD_NOT_FOUND).put("message", "roomyx does not answer " + method));
        }
        process.send(reply);
    }

    private void failPendingRequests(String reason) {
        endReason = reason;
        pendingRequests.values().forEach(request -> request.completeExceptionally(new RoomyxException(reason)));
        pendingRequests.clear();
    }

    /** Sends a request. {@code callback} gets its result or failure, before any later message is handled. */
    void request(String method, JsonObject params, BiConsumer<@Nullable JsonObject, @Nullable Throwable> callback) {
        long id = ids.incrementAndGet();
        CompletableFuture<JsonObject> response = new CompletableFuture<>();
        CompletableFuture<JsonObject> unused = response.whenComplete(callback);
        pendingRequests.put(id, response);
        process.send(new JsonObject().put("id", id).put("method", method).put("params", params));
        String reason = endReason;
        if (reason != null) {
            failPendingRequests(reason);
        }
    }

    /**
     * Sends a request, and waits for its result.
     *
     * @throws RoomyxException if the server answers with an error, ends, or does not answer in time
     */
    JsonObject call(String method, JsonObject params, Duration timeout) {
        CompletableFuture<JsonObject> answer = new CompletableFuture<>();
        request(method, params, (result, failure) -> {
            if (failure != null) {
                answer.completeExceptionally(failure);
            } else {
                answer.complete(result);
            }
        });
        try {
            return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        } catch (ExecutionException e) {
            throw new RoomyxException(
                    String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
        } catch (TimeoutException e) {
            throw new RoomyxException("no answer to " + method + " within " + timeout.toSeconds() + " s.", e);
        }
    }

    void sendNotification(String method) {
        process.send(new JsonObject().put("method", method));
    }

    @Override
    public void close() {
        failPendingRequests("The conversation was closed.");
        process.close();
    }
}
