package dev.roomyx.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.samskivert.mustache.MustacheException;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.text.Keyword;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** The formats in which a room's decision record is written. In all, HTML that a participant wrote is shown as text. */
public enum ReportFormat implements Keyword {
    /** Markdown, with each message as a block quote. */
    MD,
    /** A self-contained page, which loads nothing from elsewhere. */
    HTML,
    /** An architecture decision record after the MADR template, in Markdown and without the transcript. */
    ADR;

    /**
     * Parses {@code md}, {@code markdown}, {@code html} or {@code adr}.
     *
     * @throws RoomyxException for any other word
     */
    public static ReportFormat parse(String word) {
        return word.equalsIgnoreCase("markdown") ? MD : Keyword.parse(values(), word, "format");
    }

    /** Returns the markup in which this format is written. */
    public Markup markup() {
        return this == HTML ? Markup.HTML : Markup.MARKDOWN;
    }

    /**
     * Writes the decision record of a debate as UTF-8, and leaves {@code out} open. The transcript is streamed, so memory
     * does not grow with it.
     *
     * @throws RoomyxException if the log cannot be read or the report cannot be written
     */
    public void writeDecisionRecord(RoomLog log, OutputStream out) {
        try (LogSnapshot snapshot = log.snapshot()) {
            if (this == ADR) {
                write("adr", new AdrView(Answer.of(log.path(), snapshot), snapshot), out);
            } else {
                write("report", new RecordBuilder(log.path(), snapshot, markup()).build(), out);
            }
        }
    }

    /** Fills a template of this format, writes it as UTF-8, and leaves {@code out} open. */
    public void write(String template, Object model, OutputStream out) {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        try {
            markup().fill(template, model, writer);
            writer.flush();
        } catch (IOException | MustacheException e) {
            throw new RoomyxException(
                    "Cannot write the report: "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }
}
