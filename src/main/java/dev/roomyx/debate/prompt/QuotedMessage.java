package dev.roomyx.debate.prompt;

import dev.roomyx.log.Act;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Vote;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Xml;
import org.jspecify.annotations.Nullable;

/**
 * A message of the log as a prompt shows it.
 *
 * @param from the author to show, or {@code null} to withhold it
 * @param subject the seq of the turn's subject that it is shown for, or {@code null} if it bears on all of them
 */
public record QuotedMessage(
        Message message,
        @Nullable String from,
        Importance importance,
        @Nullable Long subject) {
    private static final String CUT_MARK = " […cut to fit]";
    private static final int QUOTE_CHARS = 300;

    /** What happens to a message when the prompt is too long for the model. */
    public enum Importance {
        /** The owner's commands, which are never cut or left out. */
        BINDING,
        /** What the turn is about. It may be cut, but is never left out. */
        ESSENTIAL,
        /** It is cut sooner, and left out as a last resort. */
        SUPPORTING,
        /** It is left out before anything is cut. */
        BACKGROUND
    }

    /** Masks the message's keys, since anyone may have appended it. */
    public QuotedMessage {
        message = message.withBody(SecretScanner.maskCertain(message.body()));
    }

    /** The same message with this importance, as one that bears on all the turn's subjects. */
    public QuotedMessage as(Importance newImportance) {
        return new QuotedMessage(message, from, newImportance, null);
    }

    /** The {@code <message>} element, with a body longer than {@code maxBodyChars} cut and marked so. */
    String render(int maxBodyChars) {

        Double score = message.score();
        Vote vote = message.vote();
        FindingMark finding = message.marks().review().finding();
        return Xml.element(
                "message",
                Xml.escape(cut(message.body(), maxBodyChars)),
                "seq",
                message.seq(),
                "from",
                from,
                "kind",
                kindWord(),
                "to",
                message.marks().to(),
                "in_reply_to",
                message.inReplyTo(),
                "score",
                score == null ? null : Numbers.plain(score),
                "vote",
                vote == null ? null : vote.word(),
                "at",
                finding == null ? null : finding.location(),
                "severity",
                finding == null ? null : finding.severity().word(),
                "quote",
                finding == null ? null : SafeText.excerpt(SecretScanner.mask(finding.quote()), QUOTE_CHARS));
    }

    /** An option, a draft and a merge each show as the pitch that they are. */
    private @Nullable String kindWord() {
        Act act = message.marks().act();
        if (message.command() != null) {
            return message.command().kind().word();
        }
        if (message.marks().review().finding() != null) {
            return "finding";
        }
        return act != null && !message.is(Kind.PITCH) ? act.word() : message.kind();
    }

    private static String cut(String body, int maxChars) {
        if (body.length() <= maxChars) {
            return body;
        }
        int end = Character.isLowSurrogate(body.charAt(maxChars)) ? maxChars - 1 : maxChars;
        return body.substring(0, end) + CUT_MARK;
    }
}
