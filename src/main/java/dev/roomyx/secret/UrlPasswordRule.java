package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;
import java.util.Locale;

/** Reads the password of a URL: before the host, in its parameters, or where Go's and Oracle's drivers take it. */
final class UrlPasswordRule implements SecretRule {
    // No part holds a slash but the path, which holds no colon, so a match never reads past the next "://".
    private static final LazyPattern BEFORE_HOST =
            new LazyPattern("://[\\w.%+@${}-]*:(?P<password>[\\w.~%!$&*+=^?#@:-]+)@(?P<host>[\\w.-]+|[\\[${<%])");
    private static final LazyPattern PARAMETER = new LazyPattern(
            "://(?P<host>[\\w.-]+)(?::\\d+)?(?:[/?;][\\w./?&;=%@+-]*?)??[?&;](?i:password)=(?P<password>[\\w.~%!$*+=^@-]+)(?:[&;\"'`<\\s]|$)");
    /** A password with punctuation that should have been escaped. It may hold a keyword, so its length is limited. */
    private static final String UNESCAPED = "(?P<password>[\\w.~%!$&*+=^?#@:/();,-]{1,100}?)@";

    private static final LazyPattern UNESCAPED_BEFORE_HOST =
            new LazyPattern("://[\\w.%+@-]*:" + UNESCAPED + "(?P<host>[\\w.-]+)(?:[^\\w.@-]|$)");
    private static final LazyPattern ORACLE =
            new LazyPattern("(?i:jdbc:oracle:)\\w{3,4}:\\w{1,64}/" + UNESCAPED + "(?://)?(?P<host>[\\w.-]*)");
    private static final LazyPattern GO = new LazyPattern(
            "(?:[\\w.-]+=)*(?:\\w+://)?[\\w.%${}-]+:" + UNESCAPED + "(?:tcp|unix)\\((?P<host>[\\w.-]*)");
    private static final int LONGEST_GO_LOGIN = 160;
    /** A port with a path, a format's verb, a call, another URL, or a command for the shell. */
    private static final LazyPattern NO_PASSWORD =
            new LazyPattern("\\d*[/;,)]|%\\w$|[\\w.]+\\(.*\\)$|.*(?:://|\\$\\(|;.*[;&])");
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
        return List.of("://", "jdbc:oracle:", "@tcp(", "@unix(");
    }

    @Override
    public int read(String text, int at, String keyword, SecretMatches matches) {
        if (keyword.equals("://")) {
            readUrl(text, at, matches);
            return at;
        }
        boolean isGo = keyword.startsWith("@");
        int from = isGo ? startOfLogin(text, at) : at;
        Matcher url = from < 0 ? null : (isGo ? GO : ORACLE).matchAt(text, from);
        if (url != null && !NO_PASSWORD.matchesStartOf(url.group("password"))) {
            add(url, from, matches);
        }
        return at;
    }

    private static void readUrl(String text, int at, SecretMatches matches) {
        Matcher url = BEFORE_HOST.matchAt(text, at);
        if (url == null) {
            url = PARAMETER.matchAt(text, at);
        }
        if (url == null) {
            url = UNESCAPED_BEFORE_HOST.matchAt(text, at);
            if (url == null || isPathOrCode(url.group("password"))) {
                return;
            }
        }
        add(url, at, matches);
    }

    private static boolean isPathOrCode(String password) {
        boolean isMixed = KeyText.count(password, '0', '9') > 0 || KeyText.count(password, 'A', 'Z') > 1;
        return !isMixed || KeyText.isWords(password) || NO_PASSWORD.matchesStartOf(password);
    }

    /** Returns where the word before an index starts, or -1 if that is too far back. */
    private static int startOfLogin(String text, int at) {
        for (int start = at; start > at - LONGEST_GO_LOGIN; start--) {
            if (" \t\r\n\"'`>".indexOf(KeyText.charAt(text, start - 1)) >= 0) {
                return start;
            }
        }
        return -1;
    }

    private static void add(Matcher url, int from, SecretMatches matches) {
        String password = url.group("password");
        if (KeyText.literalPart(password).equals(password) && !PORT.matchesStartOf(password)) {
            // What has a slash and a fair share of words may be a path after all.
            boolean mayBePath = password.contains("/") && !KeyText.looksRandom(password);
            boolean isCertain = !mayBePath && isRealPassword(password) && isRealHost(url.group("host"));
            matches.add(new FoundSecret(
                    "password in a URL", from + url.start("password"), from + url.end("password"), isCertain));
        }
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
