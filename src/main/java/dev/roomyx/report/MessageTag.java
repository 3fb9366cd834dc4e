package dev.roomyx.report;

import dev.roomyx.log.Act;
import dev.roomyx.log.FindingMark;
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
        return (label(message) + " " + addressee(message, parent, roster)).strip();
    }

    /** Like {@link #of}, with the {@link #plainLabel}. */
    public static String plain(Message message, @Nullable Message parent, Roster roster) {
        return (plainLabel(message) + " " + addressee(message, parent, roster)).strip();
    }

    private static String addressee(Message message, @Nullable Message parent, Roster roster) {
        if (parent != null) {
            return "-> " + SafeText.line(roster.nameOf(parent.from())) + " \"" + excerpt(parent.body()) + "\"";
        }
        if (message.inReplyTo() != null) {
            return "-> #" + message.inReplyTo();
        }
        String to = message.marks().to();
        return to == null ? "" : "-> " + SafeText.line(roster.nameOf(to));
    }

    /** The kind as the log has it, with a ballot's score and vote. A recorded command and an act show their own words. */
    private static String label(Message message) {
        FindingMark finding = message.marks().review().finding();
        if (finding != null) {
            return SafeText.line(finding.severity().word() + " finding at " + finding.location());
        }
        StringBuilder label = new StringBuilder();
        Act act = message.marks().act();
        if (message.command() != null) {
            label.append(message.command().kind().word());
        } else if (act != null) {
            label.append(act.word());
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

    /** What a message is, for a person to read. The log stores a score as a message of kind {@code vote}, and this calls it a score. */
    public static String plainLabel(Message message) {
        if (message.score() != null) {
            String vote =
                    message.vote() == null ? "" : ", vote " + message.vote().word();
            return "score " + Numbers.plain(message.score()) + vote;
        }
        return message.asksTheOwner() ? "question to the owner" : label(message).replace("next_step", "next step");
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
