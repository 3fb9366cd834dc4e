package dev.roomyx.channel.feishu;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a long connection up until it is closed. It never gives up, since a host has nobody to start it again. */
final class FeishuConnection implements AutoCloseable {
    private static final long FIRST_BACKOFF_MILLIS = 250;
    private static final long MAX_BACKOFF_MILLIS = 60_000;
    private static final Duration STEADY = Duration.ofSeconds(10);
    private static final Pattern SERVICE = Pattern.compile("[?&]service_id=(\\d{1,9})");

    /** Takes the events. */
    interface Handler {
        /** Comes before each connection. A failure counts as one of connecting. */
        void prepare();

        /** The event is acknowledged when the result completes, with that result unless it is empty. Calls come in order. */
        CompletableFuture<JsonObject> handle(JsonObject event);
    }

    private final FeishuHttpClient http;
    private final HttpClient httpClient;
    private final Handler handler;
    private final Consumer<String> log;
    private final BackgroundWorker worker = new BackgroundWorker("feishu-connection", this::run);
    private volatile @Nullable String problem = "connecting";

    FeishuConnection(FeishuHttpClient http, HttpClient httpClient, Handler handler, Consumer<String> log) {
        this.http = http;
        this.httpClient = httpClient;
        this.handler = handler;
        this.log = log;
    }

    void start() {
        worker.start();
    }

    @Nullable
    String problem() {
        return problem;
    }

    private void run() throws InterruptedException {
        for (long backoff = FIRST_BACKOFF_MILLIS; ; backoff = Math.min(2 * backoff, MAX_BACKOFF_MILLIS)) {
            long start = System.nanoTime();
            String reason = "not connected: " + connectOnce();
            if (worker.isClosed()) {
                return;
            }
            if (!reason.equals(problem)) {
                log.accept(reason);
            }
            backoff = problem == null && System.nanoTime() - start > STEADY.toNanos() ? FIRST_BACKOFF_MILLIS : backoff;
            problem = reason;
            Thread.sleep(ThreadLocalRandom.current().nextLong(backoff / 2, backoff));
        }
    }

    /** Returns why the connection ended, or could not be made. No exception's text is used that could hold its URL. */
    private String connectOnce() throws InterruptedException {
        try {
            handler.prepare();
            JsonObject endpoint = http.discover();
            FeishuSocket listener = new FeishuSocket(handler, log);
            listener.configure(endpoint.get("ClientConfig") instanceof JsonObject config ? config : new JsonObject());
            Matcher service = SERVICE.matcher(endpoint.string("URL"));
            return runUntilClosed(
                    httpClient
                            .newWebSocketBuilder()
                            .connectTimeout(STEADY)
                            .buildAsync(new URI(endpoint.string("URL")), listener),
                    listener,
                    service.find() ? Long.parseLong(service.group(1)) : 0);
        } catch (RoomyxException e) {
            return e.getMessage();
        } catch (URISyntaxException | ExecutionException e) {
            return e.getCause() instanceof WebSocketHandshakeException refusal
                    ? "Feishu refused the WebSocket (HTTP "
                            + refusal.getResponse().statusCode() + "); an app may have 50"
                    : "the WebSocket could not be opened";
        }
    }

    private String runUntilClosed(CompletableFuture<WebSocket> opening, FeishuSocket listener, long service)
            throws InterruptedException, ExecutionException {
        try {
            WebSocket socket = opening.get();
            problem = null;
            log.accept("connected");
            return listener.keepAlive(socket, service);
        } finally {
            CompletableFuture<Void> unused = opening.thenAccept(WebSocket::abort);
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
