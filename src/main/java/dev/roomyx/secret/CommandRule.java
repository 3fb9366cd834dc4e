package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;

/** Reads the password that a well-known command or statement takes. It is a guess, so it is never certain. */
final class CommandRule implements SecretRule {
    /** Other arguments of the same command, which a backslash may continue on the next line. */
    static final String ARGUMENTS = " (?:(?:[^\\r\\n;|&]|\\\\\\r?\\n){0,200}?[ \\t])??";

    /** Where the password's quote may stand. Each pattern has this group. */
    static final String QUOTE = "(?P<quote>\\\\?[\"']|)";

    private final List<String> keywords;
    private final LazyPattern lead;
    private final boolean isProse;

    private CommandRule(String names, String lead, boolean isProse) {
        this.keywords = List.of(names.split(" "));
        this.lead = new LazyPattern(lead);
        this.isProse = isProse;
    }

    /** A password that follows one of the space-separated names, in any case, and then {@code lead}. */
    static CommandRule command(String names, String lead) {
        return new CommandRule(names, lead, false);
    }

    /** Like {@link #command}, in words that a sentence may have too, so that a plain word is no password. */
    static CommandRule phrase(String names, String lead) {
        return new CommandRule(names, lead, true);
    }

    @Override
    public List<String> keywords() {
        return keywords;
    }

    @Override
    public int read(String text, int at, String keyword, SecretMatches matches) {
        int from = at + keyword.length();
        boolean isWord = KeyText.startsWord(text, at) && KeyText.charAt(text, from) == ' ';
        Matcher match = isWord ? lead.matchAt(text, from) : null;
        if (match == null) {
            return at;
        }
        int start = from + match.end();
        boolean isQuoted = !match.group("quote").isEmpty();
        String value = AssignmentRule.valueAt(text, isQuoted ? from + match.end("quote") - 1 : -1, start);
        char next = KeyText.charAt(text, start + value.length());
        // A space ends an argument as surely as a line break ends a setting.
        char end = next == ' ' && !isQuoted ? '\n' : next;
        if (new AssignedValue("password", isProse ? " " : "=", isQuoted, value, end).isPassword()) {
            matches.add(new FoundSecret("password", start, start + value.length(), false));
        }
        return at;
    }
}
