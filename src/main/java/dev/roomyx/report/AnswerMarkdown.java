package dev.roomyx.report;

import dev.roomyx.answer.Answer;
import java.io.StringWriter;

/** An answer as Markdown that can be read in a terminal, or sent to someone as it is. */
public final class AnswerMarkdown {
    private AnswerMarkdown() {}

    /** Returns the text, which ends in a line feed. */
    public static String of(Answer answer) {
        StringWriter text = new StringWriter();
        Markup.MARKDOWN.fill("answer", AnswerView.of(answer, Markup.MARKDOWN), text);
        return text.toString();
    }
}
