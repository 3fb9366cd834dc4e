package dev.roomyx.mcp;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps web pages out by Host and Origin, and strangers by token, on every path. */
final class RequestGuard extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final Set<String> OPEN_PATHS =
            Set.of("/actuator/health", "/actuator/health/liveness", "/actuator/health/readiness");

    private final transient HttpOptions options;
    private final transient McpRoutes routes;

    RequestGuard(HttpOptions options, McpRoutes routes) {
        this.routes = routes;
        this.options = options;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!hasOwnHost(request)) {
            McpServlet.refuse(response, 403, "Forbidden: the Host header does not name this server");
        } else if (!hasOwnOrigin(request)) {
            McpServlet.refuse(response, 403, "Forbidden: requests from this Origin are not served");
        } else if (!OPEN_PATHS.contains(request.getRequestURI()) && !routes.admits(tokenOf(request))) {
            response.setHeader("WWW-Authenticate", "Bearer");
            McpServlet.refuse(response, 401, "Unauthorized: send the server's token as a bearer token");
        } else {
            chain.doFilter(request, response);
        }
    }

    /** The address that the caller reached counts too, since a server on 0.0.0.0 is never called by that name. */
    private boolean hasOwnHost(HttpServletRequest request) {
        String host = request.getHeader("Host");
        return Stream.of("127.0.0.1", "localhost", "::1", options.host(), request.getLocalAddr())
                .anyMatch(name -> (HttpOptions.bracketed(name) + ":" + request.getLocalPort()).equals(host));
    }

    private static boolean hasOwnOrigin(HttpServletRequest request) {
        int port = request.getLocalPort();
        return Collections.list(request.getHeaders("Origin")).stream()
                .allMatch(origin ->
                        origin.equals("http://127.0.0.1:" + port) || origin.equals("http://localhost:" + port));
    }

    static @Nullable String tokenOf(HttpServletRequest request) {
        String[] credentials =
                requireNonNullElse(request.getHeader("Authorization"), "").split(" +", 2);
        return credentials.length == 2 && credentials[0].equalsIgnoreCase("Bearer") ? credentials[1] : null;
    }
}
