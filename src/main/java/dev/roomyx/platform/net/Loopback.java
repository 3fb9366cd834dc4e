package dev.roomyx.platform.net;

import java.util.Set;

/** The names by which a user's settings may mean this machine alone. */
public final class Loopback {
    private static final Set<String> NAMES = Set.of("127.0.0.1", "localhost", "::1", "[::1]");

    private Loopback() {}

    /** Whether a host is one of those names. It asks no name server. */
    public static boolean isName(String host) {
        return NAMES.contains(host);
    }
}
