package dev.roomyx.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.mcp.TokenCheck;
import dev.roomyx.text.RandomTokens;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/**
 * Issues and checks the secrets of the pages. A link's secret lasts as long as this server. It is exchanged for a cookie, which
 * is signed with a key that outlasts the server, so that an open page goes on after a restart.
 */
public final class WebAccess {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Duration COOKIE_LIFE = Duration.ofDays(7);

    private final SecretKeySpec key;
    private final String project;
    private final Clock clock;
    private final String linkSecret = RandomTokens.token();
    private final Set<String> oneTimeSecrets = ConcurrentHashMap.newKeySet();

    /** Makes the access to one project. A cookie is good for that project alone, on the port that issued it. */
    public WebAccess(String key, Path project, Clock clock) {
        this.key = new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM);
        this.project = project.toString();
        this.clock = clock;
    }

    /** The path and query of the link that lets a person in, and then leads to {@code page}. */
    public String link(String page) {
        return linkWith(linkSecret, page);
    }

    /** Like {@link #link}, and good for one visit. It is for a browser's command line, which other users can read. */
    public String oneTimeLink(String page) {
        String secret = RandomTokens.token();
        oneTimeSecrets.add(secret);
        return linkWith(secret, page);
    }

    private static String linkWith(String secret, String page) {
        return "/enter?key=" + secret + (page.equals("/") ? "" : "&to=" + page);
    }

    boolean redeem(String secret) {
        return TokenCheck.matches(secret, linkSecret) || oneTimeSecrets.remove(secret);
    }

    ResponseCookie newCookie(HttpServletRequest request) {
        String issued = Long.toString(clock.instant().getEpochSecond());
        return ResponseCookie.from(cookieName(request), issued + "." + sign("cookie " + issued, request))
                .httpOnly(true)
                .sameSite("Lax")
                .path("/")
                .maxAge(COOKIE_LIFE)
                .build();
    }

    /** A browser sends a cookie to every port of a host, so each server's has a name of its own. */
    private static String cookieName(HttpServletRequest request) {
        return "roomyx-" + request.getLocalPort();
    }

    boolean hasValidCookie(HttpServletRequest request) {
        Cookie cookie = WebUtils.getCookie(request, cookieName(request));
        if (cookie == null || !cookie.getValue().matches("\\d{1,12}\\.\\p{XDigit}+")) {
            return false;
        }
        String[] parts = cookie.getValue().split("\\.", 2);
        Instant expiry = Instant.ofEpochSecond(Long.parseLong(parts[0])).plus(COOKIE_LIFE);
        return TokenCheck.matches(parts[1], sign("cookie " + parts[0], request))
                && clock.instant().isBefore(expiry);
    }

    /** The token is derived and not stored, so it outlasts a restart, and no other local server can plant one in a cookie. */
    String csrfToken(HttpServletRequest request) {
        return sign("csrf", request);
    }

    private String sign(String purpose, HttpServletRequest request) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            String signed = purpose + "\n" + request.getLocalPort() + "\n" + project;
            return HexFormat.of().formatHex(mac.doFinal(signed.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
