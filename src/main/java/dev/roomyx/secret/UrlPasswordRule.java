package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;
import java.util.Locale;

/** Reads the password of a URL: before the host, or in the parameters of a database's URL. */
final class UrlPasswordRule implements Rule {
    // No part holds a slash but the path, which holds no colon, so a match never reads past the next "://".
    private static final LazyPattern BEFORE_HOST =
            new LazyPattern("://[\\w.%+@${}-]*:(?P<password>[\\w.~%!$&*+=^?#@:-]+)@(?P<host>[\\w.-]+|[\\[${<%])");
    private static final LazyPattern PARAMETER = new LazyPattern(
            "://(?P<host>[\\w.-]+)(?::\\d+)?(?:[/?;][\\w./?&;=%@+-]*)?[?&;](?i:password)=(?P<password>[\\w.~%!$*+=^@-]+)(?:[&;\"'`<\\s]|$)");
    private static final LazyPattern PRIVATE_HOST = new LazyPattern(
            "[^.]*$|(?:127|10|0|192\\.168|172\\.(?:1[6-9]|2\\d|3[01])|192\\.0\\.2|198\\.51\\.100|203\\.0\\.113)\\.[\\d.]+$"
                    + "|.*\\.(?:local|localhost|localdomain|test|invalid|tld|docker\\.internal)$"
                    + "|(?:.*\\.)?(?:(?:my|some)?(?:host|hostname|domain|server|company|site|proxy)|foo|bar|acme|test)\\.\\w+$");
    private static final List<String> STOCK_PASSWORDS =
            List.of("pass", "p@ss", "pwd", "secret", "token", "key", "test", "admin", "hunter2", "s3cr", "123456");

    @Override
    public List<String> keywords() {
        return List.of("://");
    }

    @Override
    public int read(String text, int at, String keyword, Matches matches) {
        Matcher url = BEFORE_HOST.matchAt(text, at);
        if (url == null) {
            url = PARAMETER.matchAt(text, at);
        }
        if (url != null && !KeyText.isReference(url.group("password"))) {
            boolean isCertain = isRealPassword(url.group("password")) && isRealHost(url.group("host"));
            matches.add(new FoundSecret(
                    "password in a URL", at + url.start("password"), at + url.end("password"), isCertain));
        }
        return at;
    }

    private static boolean isRealPassword(String password) {
        int letters = KeyText.count(password, 'a', 'z') + KeyText.count(password, 'A', 'Z');
        return password.length() >= 8
                && letters > 0
                && (KeyText.count(password, '0', '9') > 0 || KeyText.looksRandom(password))
                && !KeyText.isPlaceholder(password)
                && !KeyText.containsAny(password, STOCK_PASSWORDS);
    }

    private static boolean isRealHost(String host) {
        return !KeyText.isPlaceholder(host) && !PRIVATE_HOST.matchesStartOf(host.toLowerCase(Locale.ROOT));
    }
}
