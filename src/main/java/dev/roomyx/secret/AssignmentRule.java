package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;

/** Reads a value that is assigned to a name such as "password". It is a guess, so it is never certain. */
final class AssignmentRule implements Rule {
    private static final LazyPattern SIGN = new LazyPattern("(?i:s|\\d|[_-]?(?:base|value))?(?:\\\\?[\"']\\]?)?"
            + "(?:: ?&?(?i:str|string))?"
            + "(?P<sign>[ \\t]{0,40}(?:=>|:=|[:=])[ \\t]{0,40}|>| value=|\\r?\\n[ +-]{0,40}value: |, ?|\\()"
            + "(?P<quote>\\\\?[\"'`]|)");
    /** One of these follows a name within a few characters if a value does. Looking spares most words the pattern. */
    private static final String SIGN_STARTS = ":=>,(\"'\\\t\r\n";

    private static final String VALUE_SIGNS = "_.~%!$*+=^?#@:/-";
    private static final int LONGEST_NAME = 60;

    private final String kind;
    private final List<String> keywords;

    /** The names are space-separated, and match the end of a longer name in any case. */
    AssignmentRule(String kind, String names) {
        this.kind = kind;
        this.keywords = List.of(names.split(" "));
    }

    @Override
    public List<String> keywords() {
        return keywords;
    }

    @Override
    public int read(String text, int at, String keyword, Matches matches) {
        int nameEnd = at + keyword.length();
        Matcher match = mayHaveSign(text, nameEnd) ? SIGN.matchAt(text, nameEnd) : null;
        if (match == null) {
            return at;
        }
        int nameStart = startOfName(text, at);
        if (text.startsWith("://", nameStart - 3) && match.group("sign").equals(":")) {
            return at; // The user in a URL, whose password has a rule of its own.
        }
        int start = nameEnd + match.end();
        boolean isQuoted = "\"'`".indexOf(text.charAt(start - 1)) >= 0;
        int end = endOfValue(text, start, isQuoted);
        if (end - start < Assignment.SHORTEST_VALUE) {
            return at;
        }
        String value = KeyText.literalPart(text.substring(start, end));
        if (value.endsWith("$") && "{(".indexOf(KeyText.charAt(text, end)) >= 0) {
            value = value.substring(0, value.length() - 1);
        }
        Assignment assignment = new Assignment(
                text.substring(nameStart, nameEnd),
                match.group("sign"),
                isQuoted,
                value,
                KeyText.charAt(text, start + value.length()));
        if (kind.equals("password") ? assignment.isPassword() : assignment.isSecret()) {
            matches.add(new FoundSecret(kind, start, start + value.length(), false));
        }
        return at;
    }

    private static boolean mayHaveSign(String text, int nameEnd) {
        for (int at = nameEnd; at < nameEnd + 8; at++) {
            if (SIGN_STARTS.indexOf(KeyText.charAt(text, at)) >= 0) {
                return true;
            }
        }
        return text.startsWith("  ", nameEnd);
    }

    /** Stops at a quote, or without quotes at the third sign, so that nested assignments are read in linear time. */
    private static int endOfValue(String text, int start, boolean isQuoted) {
        int signs = 0;
        for (int end = start; ; end++) {
            char c = KeyText.charAt(text, end);
            if (!isQuoted && (c == ':' || c == '=') && text.charAt(end - 1) != c) {
                signs++;
            }
            boolean isValue = KeyText.isAlphanumeric(c) || VALUE_SIGNS.indexOf(c) >= 0 || (isQuoted && c == '&');
            if (!isValue || signs == 3) {
                return end;
            }
        }
    }

    private static int startOfName(String text, int keyword) {
        int start = keyword;
        while (start > Math.max(0, keyword - LONGEST_NAME)
                && (KeyText.isAlphanumeric(text.charAt(start - 1)) || "_.-".indexOf(text.charAt(start - 1)) >= 0)) {
            start--;
        }
        return start;
    }
}
