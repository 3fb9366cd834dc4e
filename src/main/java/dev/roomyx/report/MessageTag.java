package dev.roomyx.report;


import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import org.jspecify.annotations.Nullable;

/** The short note beside an author's name that says what a message is. */
public final class MessageTag {
    private static final int EXCERPT_CHARS = 24;

    private MessageTag() {}

    /**
     * Returns the tag in the form {@code <kind> -> <name replied to> "<excerpt>"}. The kind or the reply is left out if
     * the message has none.
     *
     * @param parent the message that it replies to; if that is {@code null}, a reply is shown by its seq
     */
    public static String of(Message message, @Nullable Message parent, Roster roster) {
        String reply = "";
        if (parent != null) {
            reply = "-> " + SafeText.line(roster.nameOf(parent.from())) + " \"" + excerpt(parent.body()) + "\"";
        } else if (message.inReplyTo() != null) {
            reply = "-> #" + message.inReplyTo();
        }
        return (label(message) + " " + reply).strip();
    }

    /** The kind, with a ballot's score and vote; for a recorded owner command, the kind of the command. */
    public static String label(Message message) {
        StringBuilder label = new StringBuilder();
        if (message.command() != null) {
            label.append(message.command().kind().word());
        } else if (message.kind() != null) {
            label.append(SafeText.line(message.kind()));
        }
        if (message.score() != null) {
            label.append(' ').append(Numbers.plain(message.score()));
        }
        if (message.vote() != null) {
            label.append(' ').append(message.vote().word());
        }
        return label.toString();
    }

    /**
     * The first few words. The Markdown of a bold or heading opening is left out, since it would take up much of them.
     */
    private static String excerpt(String body) {
        String opening = SafeText.excerpt(body, 4 * EXCERPT_CHARS);
        boolean marked = opening.startsWith("**") || opening.startsWith("#");
        return SafeText.excerpt(marked ? opening.replace("**", "").replaceFirst("^#+ ", "") : opening, EXCERPT_CHARS);
    }
}
