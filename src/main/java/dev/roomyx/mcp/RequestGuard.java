package dev.roomyx.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;

/**
 * Keeps web pages out by their Host and Origin headers, and strangers by token. Health needs neither the token nor a known
 * Host, so that a probe works through a mapped port.
 */
final class RequestGuard implements Filter, Ordered {
    private final String ownHost;
    private final TokenCheck tokens;
    private final Set<String> healthPaths;

    RequestGuard(String ownHost, TokenCheck tokens, String healthPath) {
        this.ownHost = ownHost;
        this.tokens = tokens;
        this.healthPaths = Set.of(healthPath, healthPath + "/liveness", healthPath + "/readiness");
    }

    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public void doFilter(ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) servletRequest;
        HttpServletResponse response = (HttpServletResponse) servletResponse;
        boolean isHealth = healthPaths.contains(request.getRequestURI());
        if (!isHealth && !hasOwnHost(request)) {
            refuse(response, HttpStatus.FORBIDDEN, "Forbidden: the Host header does not name this server");
        } else if (!hasOwnOrigin(request)) {
            refuse(response, HttpStatus.FORBIDDEN, "Forbidden: requests from this Origin are not served");
        } else if (!isHealth && !tokens.admits(request, TokenCheck.tokenOf(request))) {
            response.setHeader("WWW-Authenticate", "Bearer");
            refuse(
                    response,
                    HttpStatus.UNAUTHORIZED,
                    "Unauthorized: send the server's token as a bearer token. A room's is ROOMYX_TOKEN, or else in .roomyx/rooms/token");
        } else {
            chain.doFilter(request, response);
        }
    }

    /** The address that the caller reached counts too, since a server on 0.0.0.0 is never called by that name. */
    private boolean hasOwnHost(HttpServletRequest request) {
        String host = request.getHeader("Host");
        return Stream.of("127.0.0.1", "localhost", "::1", ownHost, request.getLocalAddr())
                .anyMatch(name -> (HttpOptions.bracketed(name) + ":" + request.getLocalPort()).equals(host));
    }

    private boolean hasOwnOrigin(HttpServletRequest request) {
        int port = request.getLocalPort();
        return Collections.list(request.getHeaders("Origin")).stream()
                .allMatch(origin -> origin.equals("http://127.0.0.1:" + port)
                        || origin.equals("http://localhost:" + port)
                        || (hasOwnHost(request) && origin.equals("http://" + request.getHeader("Host"))));
    }

    private static void refuse(HttpServletResponse response, HttpStatus status, String reason) throws IOException {
        byte[] body =
                JsonRpcFraming.error(JsonRpcFraming.TRANSPORT_ERROR, reason).getBytes(UTF_8);
        response.setStatus(status.value());
        response.setContentType("application/json");
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
