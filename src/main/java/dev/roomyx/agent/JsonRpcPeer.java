package dev.roomyx.agent;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.Sleeper;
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

/** Our end of a JSON-RPC connection to a child process, in which both sides send requests. */
public final class JsonRpcPeer implements AutoCloseable {
    private static final int METHOD_NOT_FOUND = -32601;

    /** Answers the child's requests. It must not block, because it runs on the thread that reads the child's output. */
    public interface RequestHandler {
        /** Returns the result, which is sent once it is complete, or {@code null} to tell the child that the method is unknown. */
        @Nullable
        CompletableFuture<JsonObject> answer(String method, JsonObject params);
    }

    private final JsonProcess process;
    private final @Nullable String version;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<JsonObject>> pendingRequests = new ConcurrentHashMap<>();
    private volatile @Nullable String endReason;

    private JsonRpcPeer(JsonProcess process, @Nullable String version) {
        this.process = process;
        this.version = version;
    }

    /** Returns a peer that speaks JSON-RPC 2.0. */
    public static JsonRpcPeer standard(JsonProcess process) {
        return new JsonRpcPeer(process, "2.0");
    }

    /** Returns a peer whose messages have no {@code jsonrpc} member, as Codex's have none. */
    public static JsonRpcPeer withoutVersion(JsonProcess process) {
        return new JsonRpcPeer(process, null);
    }

    /**
     * Starts reading the child's output.
     *
     * @param notifications receives the method and parameters of each notification
     * @param requests answers each request from the child
     * @param ended receives why the child's output has ended
     */
    public void listen(BiConsumer<String, JsonObject> notifications, RequestHandler requests, Consumer<String> ended) {
        process.listen(
                message -> {
                    if (!message.has("method")) {
                        receiveResponse(message);
                    } else if (message.has("id")) {
                        answer(message, requests);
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
            request.completeExceptionally(new JsonRpcException(error));
        } else {
            request.complete(response.get("result") instanceof JsonObject result ? result : new JsonObject());
        }
    }

    private void answer(JsonObject request, RequestHandler handler) {
        String method = request.string("method");
        JsonObject params = request.get("params") instanceof JsonObject given ? given : new JsonObject();
        CompletableFuture<JsonObject> result = handler.answer(method, params);
        JsonObject reply = newMessage().put("id", request.get("id"));
        if (result == null) {
            JsonObject error =
                    new JsonObject().put("code", METHOD_NOT_FOUND).put("message", "roomyx does not answer " + method);
            process.send(reply.put("error", error));
            return;
        }
        CompletableFuture<Void> unused = result.thenAccept(value -> process.send(reply.put("result", value)));
    }

    private JsonObject newMessage() {
        return new JsonObject().put("jsonrpc", version);
    }

    private void failPendingRequests(String reason) {
        endReason = reason;
        pendingRequests.values().forEach(request -> request.completeExceptionally(new RoomyxException(reason)));
        pendingRequests.clear();
    }

    /** Sends a request. {@code callback} gets its result or failure, before any later message is handled. */
    public void request(
            String method, JsonObject params, BiConsumer<@Nullable JsonObject, @Nullable Throwable> callback) {
        long id = ids.incrementAndGet();
        CompletableFuture<JsonObject> response = new CompletableFuture<>();
        CompletableFuture<JsonObject> unused = response.whenComplete(callback);
        pendingRequests.put(id, response);
        process.send(newMessage().put("id", id).put("method", method).put("params", params));
        String reason = endReason;
        if (reason != null) {
            failPendingRequests(reason);
        }
    }

    /**
     * Sends a request, and waits for its result.
     *
     * @throws RoomyxException if the child answers with an error, ends, or does not answer in time. The cause of the first is a {@link JsonRpcException}.
     */
    public JsonObject call(String method, JsonObject params, Duration timeout) {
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
            Throwable cause = requireNonNull(e.getCause());
            throw new RoomyxException(String.valueOf(cause.getMessage()), cause);
        } catch (TimeoutException e) {
            throw new RoomyxException("no answer to " + method + " within " + timeout.toSeconds() + " s.", e);
        }
    }

    /** Sends a message that gets no answer. */
    public void sendNotification(String method, @Nullable JsonObject params) {
        process.send(newMessage().put("method", method).put("params", params));
    }

    /** Fails the open requests, and ends the child. */
    @Override
    public void close() {
        failPendingRequests("The conversation was closed.");
        process.close();
    }
}
