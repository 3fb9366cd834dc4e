package dev.roomyx.platform.net;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The hosts that are reached without a proxy: loopback, and those in {@code NO_PROXY}. An entry there is {@code *}, a
 * domain with its subdomains, an address or an IPv4 range. A domain or an address may have a port.
 */
record NoProxyList(String entries) {
    private static final String IPV4 = "\\d{1,3}(?:\\.\\d{1,3}){3}";
    private static final Pattern LOOPBACK =
            Pattern.compile("(.+\\.)?localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|[0:]+:0*1?");
    private static final Pattern RANGE = Pattern.compile("(" + IPV4 + ")/([12]?\\d|3[0-2])");
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.+]|[^:]+):(\\d{1,5})");

    boolean covers(String host, int port) {
        String name = normalize(host);
        return LOOPBACK.matcher(name).matches()
                || Stream.of(entries.split("[,\\s]+")).anyMatch(entry -> matches(entry, name, port));
    }

    private static boolean matches(String entry, String host, int port) {
        Matcher range = RANGE.matcher(entry);
        if (range.matches()) {
            int hostBits = 32 - Integer.parseInt(range.group(2));
            return host.matches(IPV4) && toNumber(host) >> hostBits == toNumber(range.group(1)) >> hostBits;
        }
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches()) {
            return Integer.parseInt(withPort.group(2)) == port && matches(withPort.group(1), host, port);
        }
        String domain = normalize(entry).replaceFirst("^\\*?\\.", "");
        return entry.equals("*") || host.equals(domain) || host.endsWith("." + domain);
    }

    /** Lower case, without the brackets of an IPv6 address or the final dot of a name. */
    private static String normalize(String host) {
        return host.toLowerCase(Locale.ROOT).replaceAll("^\\[|]$|\\.$", "");
    }

    private static long toNumber(String ipv4) {
        return Stream.of(ipv4.split("\\.")).mapToLong(Long::parseLong).reduce(0, (high, low) -> high * 256 + low);
    }
}
