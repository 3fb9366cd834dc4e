package dev.roomyx.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.text.Resources;
import dev.roomyx.web.page.PageRequests;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.web.AuthenticationEntryPoint;

/**
 * Answers a request that has no valid page token. A navigation cannot carry one, so it gets the shell: a page without content,
 * the same at every address, whose script asks again with the token. Any other request is refused.
 */
final class ShellEntryPoint implements AuthenticationEntryPoint {
    private static final String REFUSAL = "This browser is not let in. Open the link that roomyx web has printed.";

    @Override
    public void commence(HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        if (!PageRequests.isForWholePage(request)) {
            refuse(response, MediaType.TEXT_PLAIN_VALUE, REFUSAL);
        } else if (request.getHeader(HttpHeaders.AUTHORIZATION) == null) {
            write(response, MediaType.TEXT_HTML_VALUE, Resources.text("web/shell.html"));
        } else {
            refuse(response, MediaType.TEXT_HTML_VALUE, Resources.text("web/locked.html"));
        }
    }

    private static void refuse(HttpServletResponse response, String type, String body) throws IOException {
        response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        write(response, type, body);
    }

    private static void write(HttpServletResponse response, String type, String body) throws IOException {
        response.setContentType(type + ";charset=UTF-8");
        response.getOutputStream().write(body.getBytes(UTF_8));
    }
}
