package dev.roomyx.text;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Text that nobody can guess. */
public final class RandomTokens {
    private RandomTokens() {}

    public static String token() {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
