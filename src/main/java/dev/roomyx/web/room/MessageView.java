package dev.roomyx.web.room;

import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.report.Markup;
import dev.roomyx.report.MessageTag;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.verdict.VerdictText;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A message as a page shows it.
 *
 * @param label what it is, such as {@code score 80}
 * @param style a class of the style sheet, such as {@code is-pitch}
 * @param html its body, in which all that its author wrote is text
 * @param isCut whether the body lacks its end
 */
record MessageView(
        long seq,
        Author author,
        String label,
        String style,
        String time,
        String html,
        boolean isCut,
        @Nullable Parent parent) {
    private static final int MAX_CHARS_IN_A_LIST = 20_000;

    /** The message that it replies to. */
    record Parent(long seq, String name, String excerpt) {}

    /** A message among others, of which a very long body is cut. */
    static MessageView of(Message message, LogSnapshot log) {
        return of(message, message.withBodyCutAt(MAX_CHARS_IN_A_LIST).body(), log);
    }

    /** Returns as much of a message as a list needs, which is one character more than it shows. */
    static Message forAList(Message message) {
        return message.withBodyCutAt(MAX_CHARS_IN_A_LIST + 1);
    }

    static MessageView whole(Message message, LogSnapshot log) {
        return of(message, message.body(), log);
    }

    private static MessageView of(Message message, String body, LogSnapshot log) {
        Roster roster = log.state().roster();
        Message parent = message.inReplyTo() == null ? null : log.preview(message.inReplyTo());
        String to = message.marks().to() == null
                ? ""
                : " to " + roster.nameOf(message.marks().to());
        return new MessageView(
                message.seq(),
                Author.of(message.from(), roster),
                MessageTag.plainLabel(message).replace('_', ' ') + to + (log.isVoid(message) ? " (void)" : ""),
                styleOf(message),
                Timestamps.parse(message.ts()) == null ? "" : Objects.requireNonNull(message.ts()),
                Markup.HTML.render(body),
                body.length() < message.body().length(),
                parent == null
                        ? null
                        : new Parent(
                                parent.seq(),
                                Author.of(parent.from(), roster).name(),
                                SafeText.excerpt(VerdictText.title(parent), 70)));
    }

    private static String styleOf(Message message) {
        if (message.from().equals(Roster.DISPATCHER)) {
            return "is-note";
        }
        return Stream.of(Kind.PITCH, Kind.CHALLENGE, Kind.ANSWER)
                .filter(message::is)
                .map(kind -> "is-" + kind.word())
                .findFirst()
                .orElse("is-other");
    }
}
