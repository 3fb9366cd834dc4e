package dev.roomyx.agent.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.net.HttpProxy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Posts JSON to one server. The HTTP client is built at the first request, so that creating a runtime costs nothing. */
final class HttpTransport {
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    /**
     * Holds the longest reply that a seat may give, even with every character escaped. Reading a response takes
     * several times its size in memory, and the seats of a room are read at the same time.
     */
    private static final int MAX_RESPONSE_BYTES = 8 << 20;

    private final Map<String, String> headers;
    private final @Nullable HttpProxy proxy;
    private @Nullable HttpClient client;

    HttpTransport(Map<String, String> headers, @Nullable HttpProxy proxy) {
        this.headers = headers;
        this.proxy = proxy;
    }

    /**
     * Blocks until the whole response has arrived. Redirects are not followed, so the key goes nowhere else.
     *
     * @throws InterruptedException if the thread is interrupted. The connection is closed, which stops the model.
     */
    ServerResponse post(URI url, JsonObject body) throws IOException, InterruptedException {
        return send(
                url,
                HttpRequest.newBuilder(url)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(Json.toBytes(body))));
    }

    /** Like {@link #post}, for a small resource that the server has at hand. */
    ServerResponse get(URI url) throws IOException, InterruptedException {
        return send(url, HttpRequest.newBuilder(url).timeout(CONNECT_TIMEOUT));
    }

    private ServerResponse send(URI url, HttpRequest.Builder request) throws IOException, InterruptedException {
        request.header("Accept", "application/json");
        headers.forEach(request::header);
        if (proxy != null) {
            proxy.headers().forEach(request::header);
        }
        ByteArrayOutputStream received = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> exchange = clientFor(url)
                .sendAsync(
                        request.build(),
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(
                                chunk -> chunk.ifPresent(bytes -> append(bytes, received))));
        try {
            HttpResponse<Void> response = exchange.get();
            return ServerResponse.of(response.statusCode(), response.headers(), received.toString(UTF_8));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw cause instanceof IOException failure ? failure : new IOException(cause.getMessage(), cause);
        } finally {
            exchange.cancel(true);
        }
    }

    private static void append(byte[] bytes, ByteArrayOutputStream received) {
        if (received.size() + bytes.length > MAX_RESPONSE_BYTES) {
            throw new IllegalStateException("the response is larger than the limit of 8 MiB");
        }
        received.writeBytes(bytes);
    }

    private synchronized HttpClient clientFor(URI url) {
        if (client == null) {
            HttpClient.Builder builder =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIMEOUT);
            if (url.getScheme().equals("http")) {
                builder.sslContext(new UnusedSslContext()).sslParameters(new SSLParameters());
            }
            if (proxy != null) {
                builder.proxy(proxy.selector());
            }
            client = builder.build();
        }
        return client;
    }

    /** Keeps a client that never speaks TLS from loading the default context, which takes 200 ms or more. */
    private static final class UnusedSslContext extends SSLContext {
        UnusedSslContext() {
            super(null, null, "none");
        }
    }
}
