package dev.roomyx.report;

import static java.util.stream.Collectors.joining;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.io.StringWriter;
import java.util.StringJoiner;

/** An answer as Markdown that can be read in a terminal, or sent to someone as it is. */
public final class AnswerMarkdown {
    private AnswerMarkdown() {}

    /**
     * Returns the answer to a question as its text and a few lines on how it stands. A debate's proposal is only understood with
     * its reasons, so for that, and for a room with no answer, this is {@link #of(Answer)}.
     */
    public static String plain(Answer answer) {
        PlainAnswer plain = PlainAnswer.of(answer, Markup.MARKDOWN);
        if (plain == null) {
            return of(answer);
        }
        return plain.text() + "\n\n---\n\n"
                + plain.notes().stream().map(note -> "- " + note + "\n").collect(joining());
    }

    /** Returns the answer with its cited reasons and its alternatives. The text ends in a line feed. */
    public static String of(Answer answer) {
        return of(answer, answer.log().toString());
    }

    /** Like {@link #of(Answer)}, with other words than the log's path for where the messages are. */
    public static String of(Answer answer, String source) {
        StringWriter text = new StringWriter();
        Markup.MARKDOWN.fill("answer", AnswerView.of(answer, Markup.MARKDOWN, source), text);
        return text.toString();
    }

    /** Returns the seats' replies to a follow-up, each seat's under its name. */
    public static String of(FollowUp followUp, Roster roster) {
        StringJoiner text = new StringJoiner("\n");
        for (Person seat : roster.people()) {
            String replies = followUp.replies().stream()
                    .filter(reply -> reply.from().equals(seat.id()))
                    .map(reply -> Markup.MARKDOWN.render(reply.text()))
                    .collect(joining("\n\n"));
            if (!replies.isEmpty()) {
                text.add("## " + Markup.MARKDOWN.escape(roster.nameOf(seat.id())) + "\n\n" + replies + "\n");
            }
        }
        return text.toString();
    }
}
