package dev.roomyx.mcp;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Locale;

/** Streamable HTTP without sessions: every POST gets plain JSON, and there is no stream to open. */
final class McpServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final int TRANSPORT_ERROR = -32000;

    private final transient McpRoutes routes;

    McpServlet(McpRoutes routes) {
        this.routes = routes;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String accept =
                String.join(",", Collections.list(request.getHeaders("Accept"))).toLowerCase(Locale.ROOT);
        String type = requireNonNullElse(request.getContentType(), "").toLowerCase(Locale.ROOT);
        String version = request.getHeader("MCP-Protocol-Version");
        McpRoutes.Route route =
                routes.route(requireNonNullElse(request.getPathInfo(), ""), RequestGuard.tokenOf(request));
        if (route == null) {
            refuse(response, 404, "Not found: this caller has no MCP server at this path");
        } else if (!request.getMethod().equals("POST")) {
            response.setHeader("Allow", "POST");
            refuse(response, 405, "Method not allowed: this server is stateless and takes only POST");
        } else if (!accept.contains("application/json") || !accept.contains("text/event-stream")) {
            refuse(response, 406, "Not acceptable: Accept must list application/json and text/event-stream");
        } else if (!type.startsWith("application/json")) {
            refuse(response, 415, "Unsupported media type: Content-Type must be application/json");
        } else if (version != null && !McpEndpoint.PROTOCOL_VERSIONS.contains(version)) {
            refuse(
                    response,
                    400,
                    "Unsupported protocol version. Supported: " + String.join(", ", McpEndpoint.PROTOCOL_VERSIONS));
        } else {
            post(route, request, response);
        }
    }

    private static void post(McpRoutes.Route route, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        byte[] body = request.getInputStream().readNBytes(McpEndpoint.MAX_REQUEST_BYTES + 1);
        if (body.length > McpEndpoint.MAX_REQUEST_BYTES) {
            refuse(response, 413, "The request is past the limit of 4 MiB");
            return;
        }
        McpEndpoint.Reply reply = route.endpoint().answer(body, route.caller());
        if (reply.body() == null) {
            response.setStatus(202);
        } else {
            send(response, reply.malformed() ? 400 : 200, reply.body());
        }
    }

    static void refuse(HttpServletResponse response, int status, String reason) throws IOException {
        send(response, status, McpEndpoint.error(TRANSPORT_ERROR, reason));
    }

    private static void send(HttpServletResponse response, int status, ByteBuffer json) throws IOException {
        response.setStatus(status);
        response.setContentType("application/json");
        response.setContentLength(json.remaining());
        response.getOutputStream().write(json);
    }
}
