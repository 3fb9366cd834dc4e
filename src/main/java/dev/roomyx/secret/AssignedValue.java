package dev.roomyx.secret;

import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/**
 * A name with a value, in a language that is not known. It judges whether the value is a secret, or rather a name, an
 * expression or a word.
 *
 * @param sign what stands between the two, without quotes, such as {@code " = "}
 * @param next the character after the value
 */
record AssignedValue(String name, String sign, boolean isQuoted, String value, char next) {
    private static final int SHORTEST_VALUE = 6;
    private static final int SHORTEST_SECRET = 8;
    private static final int SHORTEST_GENERATED = 16;
    private static final String OPERATORS = "+.&?*~:%^-";
    private static final LazyPattern LOCATION = new LazyPattern("[a-z+]+://|arn:|[.~]{0,2}/[a-z.]+(?:/|$)|sha\\d+[:-]");
    private static final LazyPattern EXPRESSION =
            new LazyPattern("[*!+~-]*\\w+(?:(?:[.+*/%^=:?]|[?!]\\.|::|[=!]==?|\\?\\?)\\w+)+!?$|[*!]\\w+$");
    private static final LazyPattern TYPE_OR_NUMBER = new LazyPattern("(?:\\w+(?:Key|Token|Secret|Array)|0x\\w{1,8}"
            + "|(?:Base|Bytes|Hex|Int|Uint|Utf|Sha)(?:8|16|32|58|64|128|256|512)(?:[A-Z][a-z]+)*)$");
    private static final LazyPattern VERSION = new LazyPattern("[~^<>=v]*\\d{1,4}\\.\\d{1,4}\\.\\d{1,4}(?:[-+|,<]|$)");
    private static final List<String> PASSWORD_NAMES = List.of("password", "passwd", "passphrase");
    private static final List<String> PUBLIC_NAMES = List.of("public", "pubkey", "publishable", "cache");
    private static final List<String> TYPE_NAMES = List.of("function", "object", "number", "symbol", "bigint");
    /** What schemas, forms and documentation have where a password would be. */
    private static final List<String> OTHER_WORDS = List.of(
            "pass pwd string required optional undefined boolean hidden text false none null default value username"
                    .split(" "));

    boolean isPassword() {
        if (!isLiteral() || KeyText.containsAny(value, List.of("***", "...", "xxx"))) {
            return false;
        }
        if (name.equals("pw") && (!isQuoted || isArgument())) {
            return false; // Minifiers give this name to anything.
        }
        if (isGenerated() || isScrambled()) {
            return true;
        }
        return (isQuoted || !isCode()) && readsAsChosenPassword();
    }

    /** Tells whether a value that no generator made has the digits or signs of a password, or stands where a setting has one. */
    private boolean readsAsChosenPassword() {
        int digits = KeyText.count(value, '0', '9');
        boolean hasSigns = KeyText.containsAny(value, List.of("!", "#", "*", "^", "&", "$"));
        boolean namesSomething = KeyText.containsAny(value, OTHER_WORDS);
        if (digits > 1 || hasSigns || (digits == 1 && !(namesSomething && KeyText.isWords(value)))) {
            return true;
        }
        return !namesSomething && isSetting() && KeyText.containsAny(name, PASSWORD_NAMES);
    }

    boolean isSecret() {
        if (value.length() < SHORTEST_SECRET || !isLiteral() || KeyText.containsAny(name, PUBLIC_NAMES)) {
            return false;
        }
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.endsWith("key") && !KeyText.containsAny(lower, List.of("api", "secret", "access", "private"))) {
            // Most keys are those of maps.
            return !lower.equals("key") && !isArgument() && isGenerated();
        }
        if (isGenerated() || isScrambled()) {
            return true;
        }
        int digits = KeyText.count(value, '0', '9');
        boolean isMixed = digits > 1 && KeyText.count(value, 'A', 'z') > 1;
        return isMixed && !isArgument() && (isQuoted || !isCode());
    }

    /** Tells whether the value is all of a literal, and not a path, the start of a sentence or code between strings. */
    private boolean isLiteral() {
        if (value.length() < SHORTEST_VALUE || LOCATION.matchesStartOf(value) || VERSION.matchesStartOf(value)) {
            return false;
        }
        if (isQuoted) {
            boolean isSpliced = (OPERATORS + "=").indexOf(value.charAt(0)) >= 0
                    && OPERATORS.indexOf(value.charAt(value.length() - 1)) >= 0;
            return !isSpliced && "\"'`\\$".indexOf(next) >= 0;
        }
        if (sign.equals(">")) {
            return next == '<';
        }
        if (sign.startsWith(": >") || sign.startsWith(": |")) {
            return next == '\n' || next == '\r'; // A block in YAML may as well be a script.
        }
        return !isArgument() && !value.startsWith("=") && "\"'`\\;&$ \t\r\n".indexOf(next) >= 0;
    }

    private boolean isGenerated() {
        int digits = KeyText.count(value, '0', '9');
        return value.length() >= SHORTEST_GENERATED
                && (digits > 0 || !isArgument())
                && KeyText.percentInWords(value) < (digits > 2 ? 65 : 40)
                && KeyText.isVaried(value)
                && !TYPE_OR_NUMBER.matchesStartOf(value)
                && (isQuoted || !EXPRESSION.matchesStartOf(value) || isKeyWithSigns());
    }

    /** Tells whether a string mixes letters that form no words with punctuation that no name has. */
    private boolean isScrambled() {
        return isQuoted
                && !isArgument()
                && KeyText.looksRandom(value)
                && KeyText.count(value, 'a', 'z') > 1
                && KeyText.containsAny(value, List.of("(", ")", ";", "<", ">", "|", "!"));
    }

    /** Tells Base64, and a key with dots in it, from a sum or a path of names. */
    private boolean isKeyWithSigns() {
        boolean isBase64 = value.length() % 4 == 0 && !KeyText.containsAny(value, List.of(".", "_", ":", "*"));
        boolean hasLongPart = false;
        boolean hasName = false;
        StringTokenizer parts = new StringTokenizer(value, OPERATORS + "/=!");
        while (parts.hasMoreTokens()) {
            String part = parts.nextToken();
            hasLongPart |= part.length() >= 12;
            hasName |= part.length() > (isBase64 ? 7 : 2) && KeyText.isWords(part);
        }
        return hasLongPart && !hasName;
    }

    /** Tells whether a value without quotes could as well be a variable, a type, a number or an expression. */
    private boolean isCode() {
        if (EXPRESSION.matchesStartOf(value) || TYPE_OR_NUMBER.matchesStartOf(value)) {
            return true;
        }
        boolean endsInNumber = KeyText.count(value.substring(value.length() - 2), '0', '9') == 2;
        boolean isStatement = sign.contains("=") && sign.startsWith(" ");
        return isStatement && (next == ';' || (!endsInNumber && !KeyText.looksRandom(value)));
    }

    private boolean isArgument() {
        return sign.startsWith(",") || sign.equals("(");
    }

    /** Tells whether this is surely a setting, so that even a plain word is its password. */
    private boolean isSetting() {
        if (isArgument() || sign.startsWith(" :") || value.contains("/")) {
            return false;
        }
        if (sign.contains("==") || sign.contains("!=")) {
            return !TYPE_NAMES.contains(value);
        }
        if (isQuoted || sign.equals(">")) {
            return true;
        }
        boolean isVariableName = KeyText.count(name, 'a', 'z') == 0;
        boolean isPlainWord = KeyText.count(value, 'a', 'z') == value.length();
        return !sign.isBlank() && (next == '\n' || next == '\r') && (isVariableName || isPlainWord);
    }
}
