package dev.roomyx.mcp;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.net.Loopback;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and who may call it.
 *
 * @param port 0 for any that is free
 * @param token what callers must send as a bearer token; required unless the host is loopback
 */
public record HttpOptions(String host, int port, @Nullable String token, ToolNames toolNames) {
    public HttpOptions {
        if (port < 0 || port > 0xFFFF) {
            throw new RoomyxException("The port must be from 0 to 65535, and is " + port + ".");
        }
        if (token == null && !isLoopback(host)) {
            throw new RoomyxException(
                    "A server on " + host + " can be reached from other machines, and needs a token.");
        }
    }

    /** On 127.0.0.1, with no token. */
    public static HttpOptions loopback(int port) {
        return new HttpOptions("127.0.0.1", port, null, ToolNames.DOTTED);
    }

    /** Whether only this machine can reach a server on {@code host}. */
    public static boolean isLoopback(String host) {
        return Loopback.isName(host);
    }

    /** A host as it stands in a URL. */
    static String bracketed(String host) {
        return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }

    /** Leaves the token out. */
    @Override
    public String toString() {
        return bracketed(host) + ":" + port;
    }
}
