package dev.roomyx.channel.feishu;

import dev.roomyx.platform.net.HttpProxy;
import java.net.http.HttpClient;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way to a server: a client, and the proxy that it uses, if any. */
record HttpRoute(HttpClient client, @Nullable HttpProxy proxy) {
    static final int PROXY_WANTS_CREDENTIALS = 407;
    static final String CREDENTIALS_ADVICE = "The proxy refused the connection (HTTP 407). Put its user and password"
            + " in its URL, as in http://user:password@proxy:3128.";

    /** The headers to add to each request. The JDK gives them to the proxy alone. */
    Map<String, String> headers() {
        return proxy == null ? Map.of() : proxy.headers();
    }

    /** The words that follow a server's address in a message. They are empty for a direct route. */
    String describe() {
        return proxy == null ? "" : " through the proxy " + proxy;
    }
}
