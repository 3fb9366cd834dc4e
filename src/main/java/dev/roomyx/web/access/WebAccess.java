package dev.roomyx.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.mcp.TokenCheck;
import dev.roomyx.text.RandomTokens;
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

/**
 * Issues and checks the secrets of the pages. A link's secret lasts as long as this server. It is exchanged for a page
 * token, which is signed with a key that outlasts the server, so that an open page goes on after a restart.
 *
 * <p>The browser keeps the token in its local storage, and the pages' scripts send it as a bearer token. It must never be put in
 * a cookie, which a browser sends to every port of the host.
 */
public final class WebAccess {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Duration TOKEN_LIFE = Duration.ofDays(7);

    private final SecretKeySpec key;
    private final String project;
    private final Clock clock;
    private final String linkSecret = RandomTokens.token();
    private final Set<String> oneTimeSecrets = ConcurrentHashMap.newKeySet();

    /** Makes the access to one project. A token is good for that project alone, on the port that issued it. */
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

    /** Returns a page token: the second at which it was issued, a dot, and the signature. */
    String newToken(HttpServletRequest request) {
        String issued = Long.toString(clock.instant().getEpochSecond());
        return issued + "." + sign(issued, request);
    }

    boolean hasValidToken(HttpServletRequest request) {
        String token = TokenCheck.tokenOf(request);
        if (token == null || !token.matches("\\d{1,12}\\.\\p{XDigit}+")) {
            return false;
        }
        String[] parts = token.split("\\.", 2);
        Instant expiry = Instant.ofEpochSecond(Long.parseLong(parts[0])).plus(TOKEN_LIFE);
        return TokenCheck.matches(parts[1], sign(parts[0], request))
                && clock.instant().isBefore(expiry);
    }

    /** Signs a time of issue. The prefix tells a token from the cookies that earlier releases signed with the same key. */
    private String sign(String issued, HttpServletRequest request) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            String signed = "token " + issued + "\n" + request.getLocalPort() + "\n" + project;
            return HexFormat.of().formatHex(mac.doFinal(signed.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
