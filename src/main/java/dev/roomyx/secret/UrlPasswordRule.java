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
            "://(?P<host>[\\w.-]+)(?::\\d+)?(?:[/?;][\\w./?&;=%@+-]*?)??[?&;](?i:password)=(?P<password>[\\w.~%!$*+=^@-]+)(?:[&;\"'`<\\s]|$)");
    /** What reads as a password in {@code //host:80?to=ann@example.com}. */
    private static final LazyPattern PORT = new LazyPattern("\\d+[?#]");

    private static final LazyPattern LOCAL_OR_EXAMPLE_HOST = new LazyPattern(
            "[^.]*$|(?:127|0|192\\.0\\.2|198\\.51\\.100|203\\.0\\.113)\\.[\\d.]+$"
                    + "|.*\\.(?:local|localhost|localdomain|test|invalid|tld|docker\\.internal)$"
                    + "|(?:.*\\.)?(?:(?:my|some)?(?:host|hostname|domain|server|company|site|proxy)|foo|bar|acme|test)\\.\\w+$");
    private static final List<String> STOCK_PASSWORDS =
            List.of("pass", "p@ss", "pwd", "secret", "token", "test", "admin", "hunter2", "s3cr", "1234");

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
        if (url == null) {
            return at;
        }
        String password = url.group("password");
        if (KeyText.literalPart(password).equals(password) && !PORT.matchesStartOf(password)) {
            boolean isCertain = isRealPassword(password) && isRealHost(url.group("host"));
            matches.add(new FoundSecret(
                    "password in a URL", at + url.start("password"), at + url.end("password"), isCertain));
        }
        return at;
    }

    private static boolean isRealPassword(String password) {
        int letters = KeyText.count(password, 'a', 'z') + KeyText.count(password, 'A', 'Z');
        boolean isGenerated = password.length() >= 16 && KeyText.percentInWords(password) < 30;
        return password.length() >= 8
                && letters > 0
                && (KeyText.count(password, '0', '9') > 0 || !KeyText.isWords(password))
                && !KeyText.isPlaceholder(password)
                && (isGenerated || !KeyText.containsAny(password, STOCK_PASSWORDS));
    }

    private static boolean isRealHost(String host) {
        return !KeyText.isPlaceholder(host) && !LOCAL_OR_EXAMPLE_HOST.matchesStartOf(host.toLowerCase(Locale.ROOT));
    }
}
