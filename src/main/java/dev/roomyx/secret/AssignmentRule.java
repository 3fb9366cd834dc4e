package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;

/** Reads a literal that is assigned to a name such as "password". It is a guess, so it is never certain. */
final class AssignmentRule implements Rule {
    private static final LazyPattern ASSIGNMENT = new LazyPattern("(?i:[_-]?(?:key|base|value)){0,2}\\d?"
            + "(?:\\\\?[\"']\\]?)?(?:: ?&?(?i:str|string))?"
            + "(?P<sign>[ \\t]{0,40}(?:[:=]|:=|=>)[ \\t]{0,40}|>| value=|, ?)(?P<quote>\\\\?[\"'`]|)"
            + "(?P<value>[\\w.~%!$&*+=^?#@:/-]{6,})");
    private static final List<String> NAME_WORDS = List.of("pass", "pwd", "secret", "token", "key", "credential");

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
        int from = at + keyword.length();
        Matcher match = ASSIGNMENT.matchAt(text, from);
        if (match == null) {
            return at;
        }
        String value = match.group("value");
        int end = from + match.end();
        boolean isClosed = "\"'`\\<; \t\r\n".indexOf(KeyText.charAt(text, end)) >= 0;
        boolean isPassword = kind.equals("password")
                && KeyText.count(value, '0', '9') > 0
                && !KeyText.containsAny(value, NAME_WORDS);
        if (isClosed && !KeyText.isReference(value) && (isPassword || KeyText.looksRandom(value))) {
            matches.add(new FoundSecret(kind, end - value.length(), end, false));
        }
        return end;
    }
}
