package dev.roomyx.testing;

import static org.awaitility.Awaitility.await;

import com.lark.oapi.google.protobuf.ByteString;
import com.lark.oapi.ws.pb.Pbbp2;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;

/** The long connection of {@link FakeFeishu}. Its frames are made and read by the official SDK's classes, and not by ours. */
public final class FakeFeishuSocket extends WebSocketServer {
    public static final String TICKET = "ticket-of-the-long-connection";

    public final AtomicInteger connections = new AtomicInteger();
    public final AtomicInteger pings = new AtomicInteger();
    public volatile boolean deaf;
    /** The scheme and host that clients are told to connect to. */
    public volatile String origin = "ws://127.0.0.1";

    private final Map<String, CompletableFuture<JsonObject>> awaited = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private volatile WebSocket client;

    FakeFeishuSocket() {
        super(new InetSocketAddress("127.0.0.1", 0), 1);
        setConnectionLostTimeout(0);
        setTcpNoDelay(true);
        setDaemon(true);
        start();
        started.join();
    }

    String url() {
        return origin + ":" + getPort() + "/ws/v2?device_id=1&service_id=7&ticket=" + TICKET;
    }

    /** The open connection, once there is one. */
    public WebSocket client() {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> client != null && client.isOpen());
        return client;
    }

    /** Sends an event in {@code parts} frames, last first, and returns the acknowledgement's payload. */
    public JsonObject push(JsonObject event, int parts) {
        String id = UUID.randomUUID().toString();
        CompletableFuture<JsonObject> acknowledgement = new CompletableFuture<>();
        awaited.put(id, acknowledgement);
        byte[] payload = Json.toBytes(event);
        for (int seq = parts - 1; seq >= 0; seq--) {
            Pbbp2.Frame.Builder frame = Pbbp2.Frame.newBuilder()
                    .setSeqID(-2)
                    .setLogID(9)
                    .setService(7)
                    .setMethod(1)
                    .setLogIDNew("kept")
                    .setPayload(ByteString.copyFrom(Arrays.copyOfRange(
                            payload, payload.length * seq / parts, payload.length * (seq + 1) / parts)));
            Map.of("type", "event", "message_id", id, "trace_id", "t", "sum", "" + parts, "seq", "" + seq)
                    .forEach((key, value) -> frame.addHeaders(header(key, value)));
            client().send(frame.build().toByteArray());
        }
        return acknowledgement.orTimeout(20, TimeUnit.SECONDS).join();
    }

    private static Pbbp2.Header header(String key, String value) {
        return Pbbp2.Header.newBuilder().setKey(key).setValue(value).build();
    }

    @Override
    public void onMessage(WebSocket socket, ByteBuffer bytes) {
        Pbbp2.Frame frame;
        try {
            frame = Pbbp2.Frame.parseFrom(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> headers =
                frame.getHeadersList().stream().collect(Collectors.toMap(Pbbp2.Header::getKey, Pbbp2.Header::getValue));
        if (frame.getMethod() == 0
                && frame.getService() == 7
                && headers.get("type").equals("ping")
                && !deaf) {
            pings.incrementAndGet();
            socket.send(frame.toBuilder()
                    .clearHeaders()
                    .addHeaders(header("type", "pong"))
                    .setPayload(ByteString.copyFromUtf8(FakeFeishu.CLIENT_CONFIG))
                    .build()
                    .toByteArray());
        } else if (frame.getSeqID() == -2 && frame.getLogIDNew().equals("kept") && headers.containsKey("biz_rt")) {
            awaited.remove(headers.get("message_id"))
                    .complete(Json.parseObject(frame.getPayload().toStringUtf8()));
        }
    }

    @Override
    public void onOpen(WebSocket socket, ClientHandshake handshake) {
        if (handshake.getResourceDescriptor().endsWith(TICKET)) {
            client = socket;
            connections.incrementAndGet();
        }
    }

    @Override
    public void onStart() {
        started.complete(true);
    }

    @Override
    public void onMessage(WebSocket socket, String text) {
        socket.close(1003);
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason, boolean remote) {}

    @Override
    public void onError(WebSocket socket, Exception failure) {
        started.completeExceptionally(failure);
    }
}
