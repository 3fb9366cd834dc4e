package dev.roomyx.agent.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Turns a base URL, as people type it, into the URL that takes chat requests.
 *
 * <p>Without a scheme, a URL gets {@code http} if it has an IP address, a local name or a port other than 443, and else
 * {@code https}.
 */
final class ChatUrls {
    static final String COMPLETIONS = "/chat/completions";
    static final String MESSAGES = "/messages";

    private static final String VERSION = "/v1";
    private static final int OLLAMA_PORT = 11_434;

    /** An address, a name without dots, or a name that only a private network resolves. */
    private static final Pattern PRIVATE_HOST =
            Pattern.compile("(?i)[\\d.]+|[^.]+|.+\\.(localhost|local|lan|internal)");

    private ChatUrls() {}

    /**
     * The Chat Completions URLs that {@code typed} may stand for, likeliest first.
     *
     * @param setting the name of the setting that holds {@code typed}, for the error
     * @throws RoomyxException if it is no HTTP URL
     */
    static List<URI> chatCompletions(String typed, String setting, String model) {
        URI url = parseBase(typed, setting);
        return withEachPath(url, basePaths(url, model), COMPLETIONS);
    }

    /** Like {@link #chatCompletions}, for the route of a service whose API is known to lie at {@code usualPath} of its host. */
    static List<URI> routeBelow(String typed, String setting, String usualPath, String route) {
        URI url = parseBase(typed, setting);
        String base = url.getRawPath().replaceFirst("(" + route + ")?/*$", "");
        if (base.isEmpty()) {
            return withEachPath(url, List.of(usualPath), route);
        }
        return withEachPath(url, base.endsWith(usualPath) ? List.of(base) : List.of(base, base + usualPath), route);
    }

    private static URI parseBase(String typed, String setting) {
        String text = unquote(typed);
        String example = "for llama.cpp, http://localhost:8080/v1";
        if (!text.contains("://")) {
            text = guessScheme(parse("http://" + text, setting, example)) + "://" + text;
        }
        return parse(text, setting, example);
    }

    private static List<URI> withEachPath(URI url, List<String> basePaths, String route) {
        return basePaths.stream()
                .map(path -> withPath(url, url.getPort(), path + route))
                .toList();
    }

    private static String guessScheme(URI url) {
        if (url.getPort() == 443) {
            return "https";
        }
        return url.getPort() >= 0 || PRIVATE_HOST.matcher(url.getHost()).matches() ? "http" : "https";
    }

    private static List<String> basePaths(URI url, String model) {
        String typed = url.getRawPath().replaceFirst("/+$", "");
        String base = typed.replaceFirst(COMPLETIONS + "$", "");
        if (base.endsWith(VERSION)) {
            return List.of(base, base.substring(0, base.length() - VERSION.length()));
        }
        if (typed.isEmpty() && isAzure(url)) {
            String deployment = "/openai/deployments/" + URLEncoder.encode(model, UTF_8);
            return url.getQuery() == null ? List.of("/openai/v1") : List.of(deployment, "/openai/v1");
        }
        return typed.isEmpty() ? List.of(VERSION, "") : List.of(base, base + VERSION);
    }

    static boolean isAzure(URI url) {
        return url.getHost().endsWith(".azure.com")
                || requireNonNullElse(url.getQuery(), "").contains("api-version=");
    }

    /**
     * The URL of {@code /api/chat}, from any form that Ollama takes in {@code OLLAMA_HOST}. As in Ollama, the port
     * defaults to 11434 only when no scheme is given.
     *
     * @throws RoomyxException if it is neither a host nor an HTTP URL
     */
    static URI ollama(String typed, String setting) {
        String text = unquote(typed);
        boolean hasScheme = text.contains("://");
        if (text.matches("[\\p{XDigit}]*(:[\\p{XDigit}]*){2,}")) {
            text = "[" + text + "]";
        }
        // No host, or the address that tells the server to listen everywhere, means this machine.
        String local = (hasScheme ? text : "http://" + text)
                .replaceFirst("^(\\w+://)(?:0\\.0\\.0\\.0)?(?=[:/]|$)", "$1127.0.0.1")
                .replace("://[::]", "://[::1]");
        URI url = parse(local, setting, "for example, http://localhost:11434");
        String base = url.getRawPath().replaceFirst("(/v1|/v1/chat/completions|/api|/api/chat)?/*$", "");
        return withPath(url, url.getPort() < 0 && !hasScheme ? OLLAMA_PORT : url.getPort(), base + "/api/chat");
    }

    private static String unquote(String typed) {
        return typed.replaceAll("^[\\s\"']+|[\\s\"']+$", "");
    }

    private static URI parse(String text, String setting, String example) {
        // The error quotes neither the text nor the parser's complaint, since both may hold a secret.
        String problem = "Set " + setting + " to the endpoint's URL, with no credentials in it: " + example + ".";
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            throw new RoomyxException(problem);
        }
        if (url.getHost() == null
                || url.getUserInfo() != null
                || url.getPort() > 65_535
                || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
            throw new RoomyxException(problem);
        }
        return url;
    }

    private static URI withPath(URI url, int port, String path) {
        String origin = url.getScheme().toLowerCase(Locale.ROOT) + "://" + url.getHost() + (port < 0 ? "" : ":" + port);
        return URI.create(origin + path + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
    }
}
