package dev.roomyx.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Resources;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.regex.Pattern;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;

/**
 * The formats in which a room's decision record is written. In both, HTML that a participant wrote is shown as text.
 */
public enum ReportFormat implements Keyword {
    /** Markdown, with each message as a block quote. */
    MD,
    /** A self-contained page, which loads nothing from elsewhere. */
    HTML;

    private static final HtmlRenderer AS_HTML = HtmlRenderer.builder()
            .extensions(SafeMarkdown.EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .build();
    private static final MarkdownRenderer AS_MARKDOWN =
            MarkdownRenderer.builder().extensions(SafeMarkdown.EXTENSIONS).build();
    private static final Pattern MARKDOWN_SYNTAX = Pattern.compile("[\\\\`*_\\[\\]<>|&~]");

    /**
     * Parses {@code md}, {@code markdown} or {@code html}.
     *
     * @throws RoomyxException for any other word
     */
    public static ReportFormat parse(String word) {
        return word.equalsIgnoreCase("markdown") ? MD : Keyword.parse(values(), word, "format");
    }

    /**
     * Writes the decision record of a log as UTF-8, and leaves {@code out} open. The transcript is streamed, so memory
     * does not grow with it.
     *
     * @throws RoomyxException if the log cannot be read or the report cannot be written
     */
    public void write(RoomLog log, OutputStream out) {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        try (LogSnapshot snapshot = log.snapshot()) {
            Mustache.compiler()
                    .withEscaper(this::escape)
                    .emptyStringIsFalse(true)
                    .withLoader(name -> new StringReader(template(name)))
                    .compile(template("report"))
                    .execute(new RecordBuilder(snapshot, this::quote).build(log.path()), writer);
            writer.flush();
        } catch (IOException | MustacheException e) {
            throw new RoomyxException(
                    "Cannot write the report: "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    /**
     * Chooses the file for a run's HTML report: the log's name with {@code .html}. An earlier report there may be
     * replaced. If any other file has that name, a timestamp is added to it.
     */
    public static Path placeBeside(Path log, Clock clock) {
        String stem = log.getFileName().toString().replaceFirst("\\.jsonl$", "");
        Path usual = log.resolveSibling(stem + ".html");
        try (InputStream in = Files.newInputStream(usual)) {
            if (new String(in.readNBytes(1_024), UTF_8).contains("<title>Decision record: ")) {
                return usual;
            }
        } catch (IOException e) {
            if (!Files.exists(usual, LinkOption.NOFOLLOW_LINKS)) {
                return usual;
            }
        }
        return log.resolveSibling(stem + "-" + Timestamps.forFileName(clock) + ".html");
    }

    private String template(String name) {
        return Resources.text("report/" + name + "." + word() + ".mustache");
    }

    private String escape(String text) {
        String line = SafeText.line(text);
        return this == HTML
                ? Escapers.HTML.escape(line)
                : MARKDOWN_SYNTAX.matcher(line).replaceAll("\\\\$0");
    }

    /** Renders a participant's Markdown in this format. */
    private String quote(String body) {
        if (this == HTML) {
            return AS_HTML.render(SafeMarkdown.parse(body));
        }
        return AS_MARKDOWN
                .render(SafeMarkdown.parse(body))
                .lines()
                .map(line -> line.isEmpty() ? ">" : "> " + line)
                .collect(joining("\n"));
    }
}
