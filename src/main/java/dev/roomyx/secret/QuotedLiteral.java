package dev.roomyx.secret;

import static dev.roomyx.secret.KeyText.charAt;

import java.util.List;

/** Reads a closed string without spaces. Whatever punctuation it holds is data, unless it is evidently code. */
final class QuotedLiteral {
    /** How far a string is followed, and how far back its line is read. That keeps time linear. */
    private static final int REACH = 200;

    /** What marks interpolation, markup or a regular expression anywhere in a string. */
    private static final List<String> CODE_MARKS = List.of("`", "#{", "\\(", "\\n", "</", "(?=", "(?:", "a-z]", "0-9]");

    private static final LazyPattern CALL_OR_TEMPLATE =
            new LazyPattern("(?:.*;)?[\\w.]+\\(.*\\);?$|<.*>$|\\{.*\\}$|\\[.*\\]$"
                    + "|%\\w+%$|.*(?:\\{[\\w.]*(?:\\(.*\\))?\\}|\\{\\{.*\\}\\}|%\\(\\w+\\)s|%s[^A-Za-z0-9]*$)");
    private static final LazyPattern SUBSTITUTION = new LazyPattern("\\$(?:[({]|[A-Za-z_]\\w*(?:\\[.*\\]|->))");
    private static final LazyPattern VARIABLES = new LazyPattern("\\$[A-Za-z_][\\w$:/.@-]*$");

    private QuotedLiteral() {}

    /**
     * Returns the string that the quote at an index opens, from {@code start} to its end or to a variable that is spliced
     * in. It is empty if there is no such string.
     */
    static String read(String text, int quoteAt, int start) {
        char quote = text.charAt(quoteAt);
        boolean isEscaped = charAt(text, quoteAt - 1) == '\\';
        int end = quote == '`' ? -1 : closingQuote(text, start, isEscaped ? "\\" + quote : "" + quote);
        if (end < 0 || !opensString(text, quoteAt)) {
            return "";
        }
        String value = text.substring(start, end);
        String prefix = "" + charAt(text, quoteAt - 2) + charAt(text, quoteAt - 1);
        boolean isFormatted = value.contains("{") && KeyText.containsAny(prefix, List.of("f", "$"));
        if (isFormatted || leavesOuterString(value, quote == '"' ? '\'' : '"')) {
            return "";
        }
        String literal = value.substring(0, startOfSplice(value));
        return isCodeOrText(literal) ? "" : literal;
    }

    private static boolean isCodeOrText(String value) {
        boolean isTranslation = value.startsWith("\\u");
        return isTranslation || KeyText.containsAny(value, CODE_MARKS) || CALL_OR_TEMPLATE.matchesStartOf(value);
    }

    private static int closingQuote(String text, int start, String quote) {
        int at = start;
        while (at < start + REACH && charAt(text, at) > ' ') {
            if (text.startsWith(quote, at)) {
                return KeyText.isAlphanumeric(charAt(text, at + quote.length())) ? -1 : at;
            }
            at += text.charAt(at) == '\\' && charAt(text, at + 1) > ' ' ? 2 : 1;
        }
        return -1;
    }

    /** Tells a quote that opens from the one that closes {@code "password="}, by the quotes before it in its line. */
    private static boolean opensString(String text, int quoteAt) {
        boolean isEscaped = charAt(text, quoteAt - 1) == '\\';
        boolean opens = true;
        for (int at = quoteAt - 1; charAt(text, at) != '\n'; at--) {
            if (at < quoteAt - REACH) {
                return KeyText.isAlphanumeric(charAt(text, quoteAt + 1));
            }
            opens ^= text.charAt(at) == text.charAt(quoteAt) && isEscaped == (charAt(text, at - 1) == '\\');
        }
        return opens;
    }

    /** Tells whether the other kind of quote is more than an apostrophe, as it is where SQL is put together. */
    private static boolean leavesOuterString(String value, char otherQuote) {
        int at = value.indexOf(otherQuote);
        return at >= 0 && (at != value.lastIndexOf(otherQuote) || !KeyText.isAlphanumeric(charAt(value, at + 1)));
    }

    /** A "$" amid random characters is one of them, so what follows it must read as code. */
    private static int startOfSplice(String value) {
        for (int at = value.indexOf('$'); at >= 0; at = value.indexOf('$', at + 1)) {
            String rest = value.substring(at);
            boolean isName = (at == 0 || KeyText.count(rest, '0', '9') < 2)
                    && charAt(value, at - 1) != '$'
                    && (VARIABLES.matchesStartOf(rest) || (KeyText.isLetter(charAt(rest, 1)) && KeyText.isWords(rest)));
            if (isName || SUBSTITUTION.matchesStartOf(rest)) {
                return at;
            }
        }
        return value.length();
    }
}
