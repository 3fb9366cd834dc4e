package dev.roomyx.text;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes secrets, such as bearer tokens. */
public final class RandomTokens {
    private RandomTokens() {}

    /** Returns 256 bits from a secure source, as 64 hex digits. */
    public static String token() {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
