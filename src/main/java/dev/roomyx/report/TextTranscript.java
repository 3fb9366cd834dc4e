package dev.roomyx.report;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.text.SafeText;

/** Messages as plain text that is safe to print. */
public final class TextTranscript {
    private TextTranscript() {}

    /** The name and tag on one line, then the body with each line indented. */
    public static String entry(Message message, String tag, Roster roster) {
        String author = SafeText.line(roster.nameOf(message.from()));
        String header = tag.isEmpty() ? author : author + "  " + tag;
        String body = SafeText.block(message.body()).replace("\n", "\n  ");
        return header + "\n  " + body + "\n";
    }

    /** Like {@link #entry}, but starts with the seq, and builds the tag from the log. */
    public static String numbered(Message message, LogSnapshot log) {
        Roster roster = log.state().roster();
        Message parent = message.inReplyTo() == null ? null : log.preview(message.inReplyTo());
        return "#" + message.seq() + " " + entry(message, MessageTag.of(message, parent, roster), roster);
    }
}
