package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a value that is assigned to a name such as "password". It is a guess, so it is never certain. */
final class AssignmentRule implements SecretRule {
    private static final String SUFFIX = "(?i:s|\\d|[_-]?(?:base|value))?";
    private static final String BLANKS = "[ \\t]{0,40}";
    private static final String NEXT_LINE = "\\r?\\n[+-]?" + BLANKS;
    /** An opening quote, with a prefix such as that of Python's bytes. */
    private static final String QUOTE = "(?:[bBrRuUL@]|br|rb)?\\\\?[\"'`]";

    private static final String NAME_END = SUFFIX + "(?:\\\\?[\"']\\]?|\\*\\*)?(?:: ?&?(?i:str|string))?";
    /** A comparison, or a value on the next line. Without a quote, what follows these is code. */
    private static final String BEFORE_STRING =
            BLANKS + "(?:[=!]==? ?|=(?: ?[(\\\\])?" + NEXT_LINE + "|= ?\\()" + QUOTE;

    private static final String BEFORE_ANY_VALUE = "(?:: [>|][+-]?" + NEXT_LINE + "|:\\*\\* |" + BLANKS
            + "(?:=>|:=|[:=])" + BLANKS + "|>| value=|\\r?\\n[ +-]{0,40}value: |, ?|\\()";
    private static final LazyPattern SIGN =
            new LazyPattern(NAME_END + "(?P<sign>" + BEFORE_STRING + "|" + BEFORE_ANY_VALUE + "(?:" + QUOTE + ")?)");
    /** After these, a space is sign enough. So it is after the name of an option, such as "--password". */
    private static final List<String> DECLARATIONS = List.of("define ", "ENV ");

    private static final LazyPattern SPACE =
            new LazyPattern(SUFFIX + "(?P<sign>[ \\t]" + BLANKS + "(?:" + QUOTE + ")?)");
    /** What precedes the default in {@code ${NAME:-default}}. */
    private static final LazyPattern DEFAULT = new LazyPattern(SUFFIX + "(?P<sign>:[-=]?(?:" + QUOTE + ")?)");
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
    public int read(String text, int at, String keyword, SecretMatches matches) {
        int nameEnd = at + keyword.length();
        if (isInsideAWord(text, at, keyword)) {
            return at;
        }
        int nameStart = startOfName(text, at);
        boolean isDefault = text.startsWith("${", nameStart - 2);
        Matcher match = isDefault ? DEFAULT.matchAt(text, nameEnd) : signAt(text, nameStart, nameEnd);
        if (match == null) {
            return at;
        }
        int start = nameEnd + match.end();
        boolean isQuoted = "\"'`".indexOf(text.charAt(start - 1)) >= 0;
        String sign = withoutQuote(match.group("sign"));
        if (text.startsWith("://", nameStart - 3) && sign.equals(":")) {
            return at; // The user in a URL, whose password has a rule of its own.
        }
        if (isDefault && "?+".indexOf(KeyText.charAt(text, start)) >= 0) {
            return at; // The shell's other operators.
        }
        String value = valueAt(text, isQuoted ? start - 1 : -1, start);
        char next = KeyText.charAt(text, start + value.length());
        AssignedValue assignment = new AssignedValue(
                text.substring(nameStart, nameEnd), sign, isQuoted, value, isDefault && next == '}' ? '\n' : next);
        if (kind.equals("password") ? assignment.isPassword() : assignment.isSecret()) {
            matches.add(new FoundSecret(kind, start, start + value.length(), false));
        }
        return at;
    }

    /** Tells whether the keyword is a {@code pw} within a word. Two letters are a name only as a word of their own. */
    private static boolean isInsideAWord(String text, int at, String keyword) {
        return keyword.equals("pw")
                && KeyText.isAlphanumeric(KeyText.charAt(text, at - 1))
                && !text.startsWith("Pw", at);
    }

    /**
     * Returns the value at {@code start}: all of a plain string, or else as much as cannot be code.
     *
     * @param quoteAt the index of the opening quote, or -1
     */
    static String valueAt(String text, int quoteAt, int start) {
        int end = endOfValue(text, start, quoteAt >= 0);
        String value = KeyText.literalPart(text.substring(start, end));
        if (value.endsWith("$") && "{(".indexOf(KeyText.charAt(text, end)) >= 0) {
            value = value.substring(0, value.length() - 1);
        }
        if (quoteAt < 0 || KeyText.charAt(text, start + value.length()) == text.charAt(quoteAt)) {
            return value;
        }
        String literal = QuotedLiteral.read(text, quoteAt, start);
        return literal.length() > value.length() ? literal : value;
    }

    private static @Nullable Matcher signAt(String text, int nameStart, int nameEnd) {
        Matcher match = mayHaveSign(text, nameEnd) ? SIGN.matchAt(text, nameEnd) : null;
        boolean isDeclared = text.startsWith("--", nameStart);
        for (String declaration : DECLARATIONS) {
            isDeclared |= text.startsWith(declaration, nameStart - declaration.length());
        }
        return match == null && isDeclared ? SPACE.matchAt(text, nameEnd) : match;
    }

    private static String withoutQuote(String sign) {
        int end = sign.length();
        while (end > 1 && "\"'`\\bBrRuUL@".indexOf(sign.charAt(end - 1)) >= 0) {
            end--;
        }
        return sign.substring(0, end);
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
