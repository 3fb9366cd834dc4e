package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serves one WebSocket from its opening to its end. It assembles frames into events, passes those to the handler in
 * order, and sends acknowledgements and pings.
 */
final class FeishuSocket implements WebSocket.Listener {
    private static final Duration PONG_TIMEOUT = Duration.ofSeconds(5);

    private final FeishuConnection.Handler handler;
    private final Consumer<String> log;
    private final FrameAssembler assembler = new FrameAssembler();
    private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
    private final CompletableFuture<String> end = new CompletableFuture<>();
    private CompletableFuture<?> sending = CompletableFuture.completedFuture(true);
    private volatile Duration pingInterval = Duration.ofMinutes(2);
    private volatile long lastReceivedNanos = System.nanoTime();

    FeishuSocket(FeishuConnection.Handler handler, Consumer<String> log) {
        this.handler = handler;
        this.log = log;
    }

    /** Takes the ping interval from a {@code ClientConfig}, if that has one. */
    void configure(JsonObject config) {
        Long seconds = config.lenient("PingInterval", key -> config.integer(key, 1));
        if (seconds != null) {
            pingInterval = Duration.ofSeconds(Math.min(seconds, 600));
        }
    }

    /** Sends pings until the connection ends or stops answering, and returns the reason. */
    String keepAlive(WebSocket socket, long service) throws InterruptedException {
        while (true) {
            Duration interval = pingInterval;
            send(socket, SocketFrame.ping(service));
            try {
                return end.get(interval.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException | ExecutionException e) {
                if (System.nanoTime() - lastReceivedNanos
                        > interval.plus(PONG_TIMEOUT).toNanos()) {
                    return "Feishu stopped answering pings";
                }
            }
        }
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
        lastReceivedNanos = System.nanoTime();
        if (partial.size() + data.remaining() > FrameAssembler.MAX_EVENT_BYTES) {
            end.complete("a frame was past the limit of 4 MiB");
            return null;
        }
        partial.writeBytes(ByteString.copyFrom(data).toByteArray());
        if (last) {
            try {
                receive(socket, SocketFrame.parse(partial.toByteArray()));
            } catch (RoomyxException e) {
                log.accept("skipped a frame: " + e.getMessage());
            }
            partial.reset();
        }
        socket.request(1);
        return null;
    }

    private void receive(WebSocket socket, SocketFrame frame) {
        if (frame.isControl()) {
            if (frame.header("type").equals("pong") && !frame.payload().isEmpty()) {
                configure(Json.parseObject(frame.payload().asReadOnlyByteBuffer()));
            }
            return;
        }
        ByteString payload = assembler.add(frame);
        if (payload != null) {
            long start = System.nanoTime();
            CompletableFuture<Void> unused = CompletableFuture.completedFuture(payload)
                    .thenCompose(bytes -> handler.handle(Json.parseObject(bytes.asReadOnlyByteBuffer())))
                    .handle(this::acknowledgement)
                    .thenAccept(answer ->
                            send(socket, frame.toAcknowledgement(answer, Duration.ofNanos(System.nanoTime() - start))));
        }
    }

    /**
     * The payload that acknowledges an event. Any code but 200 makes Feishu send the event again. That cannot help an
     * event that is malformed, so such an event also gets 200.
     */
    private JsonObject acknowledgement(@Nullable JsonObject response, @Nullable Throwable failure) {
        if (failure != null) {
            Throwable cause = requireNonNullElse(failure.getCause(), failure);
            log.accept("could not take an event: " + cause.getMessage());
            return new JsonObject().put("code", cause instanceof InvalidJsonException ? 200 : 500);
        }
        JsonObject acknowledgement = new JsonObject().put("code", 200);
        if (response != null && !response.keys().isEmpty()) {
            acknowledgement.put("data", Base64.getEncoder().encodeToString(Json.toBytes(response)));
        }
        return acknowledgement;
    }

    /** Queues a frame behind the one before, since the JDK's WebSocket allows one send at a time. */
    private synchronized void send(WebSocket socket, byte[] frame) {
        sending = sending.thenCompose(previous -> socket.sendBinary(ByteBuffer.wrap(frame), true))
                .whenComplete((sent, failure) -> {
                    if (failure != null) {
                        end.complete("the connection broke");
                    }
                });
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        end.complete("the connection was closed with status " + status);
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        end.complete("the connection broke");
    }
}
