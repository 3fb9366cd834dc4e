package dev.roomyx.report;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import dev.roomyx.text.Resources;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.SafeText;
import java.io.StringReader;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.node.Document;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;

/** The two languages that reports are written in. In both, whatever a participant wrote stays text. */
public enum Markup {
    MARKDOWN,
    HTML;

    private static final HtmlRenderer AS_HTML = HtmlRenderer.builder()
            .extensions(SafeMarkdown.EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .build();
    private static final MarkdownRenderer AS_MARKDOWN =
            MarkdownRenderer.builder().extensions(SafeMarkdown.EXTENSIONS).build();
    private static final Pattern MARKDOWN_SYNTAX = Pattern.compile("[\\\\`*_\\[\\]<>|&~]");

    /** Fills the template {@code report/<name>.<md or html>.mustache}. */
    public void fill(String name, Object model, Writer out) {
        Mustache.compiler()
                .withEscaper(this::escape)
                .emptyStringIsFalse(true)
                .withLoader(partial -> new StringReader(template(partial)))
                .compile(template(name))
                .execute(model, out);
    }

    private String template(String name) {
        return Resources.text("report/" + name + (this == HTML ? ".html" : ".md") + ".mustache");
    }

    /** Makes plain text one line of this markup. */
    public String escape(String text) {
        String line = SafeText.line(text);
        return this == HTML
                ? Escapers.HTML.escape(line)
                : MARKDOWN_SYNTAX.matcher(line).replaceAll("\\\\$0");
    }

    /** Renders a participant's Markdown as blocks. */
    public String render(String body) {
        return write(SafeMarkdown.parse(body));
    }

    private String write(Node document) {
        return this == HTML
                ? AS_HTML.render(document)
                : AS_MARKDOWN.render(document).stripTrailing();
    }

    /** Like {@link #render}, but in Markdown as a block quote. */
    String quote(String body) {
        if (this == HTML) {
            return render(body);
        }
        return render(body)
                .lines()
                .map(line -> line.isEmpty() ? ">" : "> " + line)
                .collect(joining("\n"));
    }

    /** Renders a participant's Markdown as one line, to stand inside a sentence or a list item. */
    public String inline(String body) {
        String line = SafeText.excerpt(body, body.length() + 3);
        if (!(SafeMarkdown.parse(line).getFirstChild() instanceof Paragraph)) {
            return escape(line);
        }
        String paragraph = render(line).strip();
        return this == HTML ? paragraph.substring("<p>".length(), paragraph.length() - "</p>".length()) : paragraph;
    }

    /** Renders the changes between two texts as one block. */
    String diff(List<TextChange> changes) {
        if (this == MARKDOWN) {
            return codeBlock(changes.stream()
                    .map(change -> change.lines().collect(joining("\n")))
                    .collect(joining("\n\n")));
        }
        return changes.stream()
                .map(change -> element("del", change.removed()) + element("ins", change.added()))
                .collect(joining("</p>\n<p>", "<p>", "</p>"));
    }

    private static String element(String name, String text) {
        return text.isEmpty() ? "" : "<" + name + ">" + Escapers.HTML.escape(SafeText.block(text)) + "</" + name + ">";
    }

    /** Text as a block of code, which nothing in the text can end. */
    public String codeBlock(String text) {
        FencedCodeBlock code = new FencedCodeBlock();
        code.setLiteral(SafeText.block(text) + "\n");
        Node document = new Document();
        document.appendChild(code);
        return write(document);
    }
}
