package dev.roomyx.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Which endpoint answers a request, and who may ask at all. */
public interface McpRoutes {
    /** An endpoint, and the caller as its tools get it from {@link ToolArguments#caller}. */
    record Route(McpEndpoint endpoint, Object caller) {}

    /** Whether a request with this bearer token, or with none, gets past the guard. */
    boolean admits(@Nullable String token);

    /** The route for what follows {@code /mcp} in the path; {@code null} if there is none. */
    @Nullable
    Route route(String path, @Nullable String token);

    /** One endpoint at {@code /mcp}, behind the options' token if they have one. */
    static McpRoutes only(McpEndpoint endpoint, HttpOptions options) {
        return new McpRoutes() {
            @Override
            public boolean admits(@Nullable String token) {
                return options.token() == null
                        || (token != null
                                && MessageDigest.isEqual(
                                        token.getBytes(UTF_8), options.token().getBytes(UTF_8)));
            }

            @Override
            public @Nullable Route route(String path, @Nullable String token) {
                return path.isEmpty() ? new Route(endpoint, "") : null;
            }
        };
    }
}
