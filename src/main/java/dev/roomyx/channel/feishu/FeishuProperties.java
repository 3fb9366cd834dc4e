package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.net.Loopback;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The settings of a Feishu channel: the app's credentials, and the base URL of its service. */
record FeishuProperties(String id, String secret, URI domain) {
    private static final Map<String, String> DOMAINS =
            Map.of("feishu", "https://open.feishu.cn", "lark", "https://open.larksuite.com");

    /**
     * Reads a channel's {@code config}.
     *
     * @throws InvalidJsonException if a key is missing or unknown, or the domain is not acceptable
     */
    static FeishuProperties fromJson(JsonObject config) {
        config.allowOnly(List.of("app_id", "app_secret", "domain"));
        String domain =
                requireNonNullElse(config.optionalString("domain"), "feishu").strip();
        return new FeishuProperties(
                config.nonEmptyString("app_id").strip(),
                config.nonEmptyString("app_secret").strip(),
                url(DOMAINS.getOrDefault(domain.toLowerCase(Locale.ROOT), domain)));
    }

    private static URI url(String domain) {
        try {
            String withScheme = domain.contains("://") ? domain : "https://" + domain;
            URI url = new URI(withScheme.replaceFirst("/+$", ""));
            if (url.getHost() == null
                    || url.getUserInfo() != null
                    || url.getQuery() != null
                    || !url.getScheme().matches(Loopback.isName(url.getHost()) ? "https?" : "https")) {
                throw new URISyntaxException(domain, "not a plain HTTPS URL");
            }
            return url;
        } catch (URISyntaxException e) {
            throw new InvalidJsonException(
                    "\"domain\" must be feishu, lark or an https URL; plain http would expose the secret, and is only for loopback");
        }
    }

    /** Leaves the secret out. */
    @Override
    public String toString() {
        return id;
    }
}
