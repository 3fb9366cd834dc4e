package dev.roomyx.agent.openai;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.SafeText;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where a model is served, and the key to it.
 *
 * @param urls the URLs that the user may have meant, likeliest first. They differ only in their path.
 * @param key empty if there is none
 */
record Endpoint(List<URI> urls, String key, SetupAdvice advice) {
    /** Anything shorter is a placeholder, and hiding it would garble the message. */
    private static final int MIN_SECRET_LENGTH = 4;

    /**
     * The key in a variable, or nothing if it is not set.
     *
     * @throws RoomyxException if it could not be sent in a header
     */
    static String keyIn(Map<String, String> environment, String variable) {
        String key = environment.getOrDefault(variable, "").strip();
        if (!key.matches("[ -~]*")) {
            throw new RoomyxException(variable + " must be printable ASCII.");
        }
        return key;
    }

    /** A URL as it may be shown: without its query, which can hold a key. */
    static String display(URI url) {
        return withoutQuery(url.toString());
    }

    static String withoutQuery(String url) {
        return url.split("\\?", 2)[0];
    }

    /** The headers that carry the key. */
    Map<String, String> keyHeaders() {
        if (key.isEmpty()) {
            return Map.of();
        }
        if (ChatUrls.isAzure(urls.get(0))) {
            return Map.of("Authorization", "Bearer " + key, "api-key", key);
        }
        return Map.of("Authorization", "Bearer " + key);
    }

    /** Makes a server's words fit to show: one short line, without the key or the values in the URL's query. */
    String quote(String text) {
        URI url = urls.get(0);
        List<String> secrets = new ArrayList<>(List.of(key));
        if (url.getQuery() != null) {
            for (String parameter : (url.getRawQuery() + "&" + url.getQuery()).split("&", -1)) {
                secrets.add(parameter.substring(parameter.indexOf('=') + 1));
            }
        }
        String redacted = text;
        for (String secret : secrets) {
            if (secret.length() >= MIN_SECRET_LENGTH) {
                redacted = redacted.replace(secret, "[hidden]");
            }
        }
        return SafeText.excerpt(redacted, 300);
    }

    /** The likeliest URL, without any secret. */
    @Override
    public String toString() {
        return display(urls.get(0));
    }
}
