package dev.roomyx.channel.feishu;

import dev.roomyx.platform.net.HttpProxy;
import dev.roomyx.platform.net.ProxySettings;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the route to a URL by the proxy variables. Feishu's API and its WebSocket are on different hosts, so {@code
 * NO_PROXY} may cover only one. URLs with the same route share a client.
 */
final class HttpRoutes {
    private final ProxySettings settings;
    private final Map<Optional<HttpProxy>, HttpRoute> routes = new ConcurrentHashMap<>();

    HttpRoutes(Map<String, String> environment) {
        this.settings = new ProxySettings(environment);
    }

    /**
     * Returns the route to an http, https, ws or wss URL.
     *
     * @throws dev.roomyx.error.RoomyxException if the variable that applies does not name an HTTP proxy
     */
    HttpRoute to(URI url) {
        return routes.computeIfAbsent(settings.proxyFor(url), proxy -> through(proxy.orElse(null)));
    }

    private static HttpRoute through(@Nullable HttpProxy proxy) {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        if (proxy != null) {
            builder.proxy(proxy.selector());
        }
        return new HttpRoute(builder.build(), proxy);
    }
}
