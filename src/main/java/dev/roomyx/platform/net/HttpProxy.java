package dev.roomyx.platform.net;

import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.util.Map;

/**
 * A proxy to send requests through.
 *
 * @param headers what to add to each request: the proxy's credentials, if it has any
 */
public record HttpProxy(String host, int port, Map<String, String> headers) {
    /** A selector for {@code HttpClient.Builder.proxy} that sends everything through this proxy. */
    public ProxySelector selector() {
        return ProxySelector.of(InetSocketAddress.createUnresolved(host, port));
    }

    /** The host and port, without the credentials. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
