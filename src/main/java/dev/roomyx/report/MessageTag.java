package dev.roomyx.report;

import static java.util.Objects.requireNonNullElse;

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
     * {@code <kind> -> <name replied to> "<excerpt>"}, with either part left out where there is none.
     *
     * @param parent the message that it replies to, if that is at hand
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
        String kind = message.command() != null
                ? message.command().kind().word()
                : SafeText.line(requireNonNullElse(message.kind(), ""));
        return kind
                + (message.score() == null ? "" : " " + Numbers.plain(message.score()))
                + (message.vote() == null ? "" : " " + message.vote().word());
    }

    /** Leaves out the marks of a bold or heading opening, which would take much of so short a text. */
    private static String excerpt(String body) {
        String opening = SafeText.excerpt(body, 4 * EXCERPT_CHARS);
        boolean marked = opening.startsWith("**") || opening.startsWith("#");
        return SafeText.excerpt(marked ? opening.replace("**", "").replaceFirst("^#+ ", "") : opening, EXCERPT_CHARS);
    }
}
