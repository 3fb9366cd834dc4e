package dev.roomyx.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Decides which bearer tokens get past the {@link RequestGuard}. */
public interface TokenCheck {
    /** Whether a request is let in with this token, or with none. */
    boolean admits(HttpServletRequest request, @Nullable String token);

    /** Compares two tokens in a time that tells nothing of the expected one. */
    static boolean matches(@Nullable String given, String expected) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }

    /** The request's bearer token, or {@code null} if it has none. */
    static @Nullable String tokenOf(HttpServletRequest request) {
        String[] credentials =
                requireNonNullElse(request.getHeader("Authorization"), "").split(" +", 2);
        return credentials.length == 2 && credentials[0].equalsIgnoreCase("Bearer") ? credentials[1] : null;
    }
}
