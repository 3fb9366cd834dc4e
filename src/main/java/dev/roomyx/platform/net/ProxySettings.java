package dev.roomyx.platform.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses a proxy from {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, which the JDK ignores. Each
 * variable may also be in lower case, and that one wins. Loopback addresses are always reached directly.
 *
 * <p>The JDK withholds Basic credentials from the proxy of an https URL unless a system property allows them. Loading
 * this class sets that property. The JDK reads it once, so use this class before the process builds its first
 * {@code HttpClient}.
 */
public final class ProxySettings {
    private static final String DISABLED_TUNNEL_SCHEMES = "jdk.http.auth.tunneling.disabledSchemes";

    static {
        // The JDK reads this once, for its first client. By default it sends a proxy no Basic credentials for HTTPS.
        System.getProperties().putIfAbsent(DISABLED_TUNNEL_SCHEMES, "");
    }

    private final Map<String, String> environment;

    public ProxySettings(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * The proxy for an http, https, ws or wss URL, or none if the URL is reached directly.
     *
     * @throws RoomyxException if the variable that applies to this URL does not name an HTTP proxy
     */
    public Optional<HttpProxy> proxyFor(URI url) {
        boolean secure = List.of("https", "wss").contains(url.getScheme());
        String variable = nameInUse(secure ? "HTTPS_PROXY" : "HTTP_PROXY");
        String value = valueOf(variable);
        int defaultPort = secure ? 443 : 80;
        int port = url.getPort() < 0 ? defaultPort : url.getPort();
        if (value.isEmpty() || new NoProxyList(valueOf(nameInUse("NO_PROXY"))).covers(url.getHost(), port)) {
            return Optional.empty();
        }
        return Optional.of(parse(variable, value));
    }

    private String nameInUse(String upperCase) {
        String lowerCase = upperCase.toLowerCase(Locale.ROOT);
        return valueOf(lowerCase).isEmpty() ? upperCase : lowerCase;
    }

    private String valueOf(String variable) {
        return environment.getOrDefault(variable, "").strip();
    }

    /**
     * Returns the variables for a child process, with loopback added to {@code NO_PROXY} if they name a proxy. Without that
     * an agent would ask the proxy for roomyx's own servers. Both spellings are set, since programs differ in which they read.
     */
    public static Map<String, String> exemptingLoopback(Map<String, String> variables) {
        if (variables.keySet().stream().noneMatch(name -> name.matches("(?i)(https?|all)_proxy"))) {
            return variables;
        }
        ProxySettings settings = new ProxySettings(variables);
        String exempt = settings.valueOf(settings.nameInUse("NO_PROXY"));
        // Some programs take a star only as the whole value.
        if (!exempt.equals("*")) {
            exempt = (exempt.isEmpty() ? "" : exempt + ",") + "127.0.0.1,localhost,::1";
        }
        Map<String, String> changed = new HashMap<>(variables);
        changed.put("NO_PROXY", exempt);
        changed.put("no_proxy", exempt);
        return changed;
    }

    private static HttpProxy parse(String variable, String value) {
        URI url;
        try {
            url = new URI(value.contains("://") ? value : "http://" + value);
        } catch (URISyntaxException e) {
            throw unusable(variable);
        }
        if (url.getHost() == null || url.getPort() > 65_535 || !"http".equalsIgnoreCase(url.getScheme())) {
            throw unusable(variable);
        }
        return new HttpProxy(url.getHost(), url.getPort() < 0 ? 80 : url.getPort(), credentialHeaders(url));
    }

    private static Map<String, String> credentialHeaders(URI url) {
        String userInfo = url.getUserInfo();
        if (userInfo == null) {
            return Map.of();
        }

        String credentials = userInfo.contains(":") ? userInfo : userInfo + ":";
        return Map.of(
                "Proxy-Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    }

    /** Quotes neither the value nor the parser's complaint, since both may hold a password. */
    private static RoomyxException unusable(String variable) {
        return new RoomyxException(variable + " must name an HTTP proxy, as in http://user:password@proxy:3128."
                + " Percent-encode special characters in the password. SOCKS and https:// proxies are not supported.");
    }
}
