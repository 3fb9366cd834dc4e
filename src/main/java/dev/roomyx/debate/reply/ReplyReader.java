package dev.roomyx.debate.reply;

/**
 * Reads a model's text as the reply to a turn. It is generous about form and strict about meaning: whatever is plain is
 * taken, nothing is guessed, and one bad message does not spoil the others.
 */
public final class ReplyReader {
    /** The longest text that is read as a reply. */
    public static final int MAX_REPLY_CHARS = 1_000_000;

    /** The most messages that are read of one reply. */
    public static final int MAX_MESSAGES = 200;

    /** The most faults that a correction names. */
    public static final int MAX_FAULTS_NAMED = 3;

    /** The fault of a text that holds no reply. */
    public static final String NO_ENVELOPE = "it held no valid JSON object of the form {\"messages\": [...]}";

    private final ReplyRules rules;
    private final boolean strict;

    public ReplyReader(ReplyRules rules) {
        this(rules, false);
    }

    private ReplyReader(ReplyRules rules, boolean strict) {
        this.rules = rules;
        this.strict = strict;
    }

    /** A reader for someone who can mend a reply at no cost. Any message that it would have to leave out is a fault. */
    public static ReplyReader strict(ReplyRules rules) {
        return new ReplyReader(rules, true);
    }

    /** Returns what can be used of a text. It never throws. */
    public CheckedReply read(String text) {
        if (text.isBlank()) {
            return CheckedReply.unusable("it was empty");
        }
        if (text.length() > MAX_REPLY_CHARS) {
            return CheckedReply.unusable("it was longer than " + MAX_REPLY_CHARS + " characters");
        }
        return rules.check(text, strict);
    }
}
