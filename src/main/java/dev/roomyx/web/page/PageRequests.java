package dev.roomyx.web.page;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Tells the requests for a whole page from those that an open page makes. */
public final class PageRequests {
    private PageRequests() {}

    /** Whether a navigation or the shell is asking. Both name HTML as what they accept, which htmx and {@code fetch} do not. */
    public static boolean isForWholePage(HttpServletRequest request) {
        String accepted = request.getHeader(HttpHeaders.ACCEPT);
        return request.getMethod().equals("GET") && accepted != null && accepted.contains(MediaType.TEXT_HTML_VALUE);
    }
}
